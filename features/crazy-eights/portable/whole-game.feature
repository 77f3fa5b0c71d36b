@portable @CE-37
Feature: A whole game

  Scenario: From the welcome to the win, with two slips on the way
    Given the game "crazy-eights"
    Then the game goes like this:
      """
      Welcome to CrazyEights.  Enter commands.  Type 'exit' to end.
      > start-game 2 standardDeck false
      Cards dealt.
      Player 1, your turn.
      Your cards are AH 3H 5H 7H 9H JH KH
      The top discard is 2D
      > play-card KH
      Card was not valid for play. Please try again.
      Player 1, your turn.
      Your cards are AH 3H 5H 7H 9H JH KH
      The top discard is 2D
      > draw-card
      Card 3D was drawn.
      Player 1, your turn.
      Your cards are AH 3H 5H 7H 9H JH KH 3D
      The top discard is 2D
      > play-card 3D
      Card 3D played.
      Player 2, your turn.
      Your cards are 2H 4H 6H 8H 10H QH AD
      The top discard is 3D
      > pay-card AD
      Unknown command pay-card
      Player 2, your turn.
      Your cards are 2H 4H 6H 8H 10H QH AD
      The top discard is 3D
      > play-card AD
      Card AD played.
      Player 1, your turn.
      Your cards are AH 3H 5H 7H 9H JH KH
      The top discard is AD
      > play-card AH
      Card AH played.
      Player 2, your turn.
      Your cards are 2H 4H 6H 8H 10H QH
      The top discard is AH
      > play-card QH
      Card QH played.
      Player 1, your turn.
      Your cards are 3H 5H 7H 9H JH KH
      The top discard is QH
      > play-card 3H
      Card 3H played.
      Player 2, your turn.
      Your cards are 2H 4H 6H 8H 10H
      The top discard is 3H
      > play-card 10H
      Card 10H played.
      Player 1, your turn.
      Your cards are 5H 7H 9H JH KH
      The top discard is 10H
      > play-card 7H
      Card 7H played.
      Player 2, your turn.
      Your cards are 2H 4H 6H 8H
      The top discard is 7H
      > play-card 6H
      Card 6H played.
      Player 1, your turn.
      Your cards are 5H 9H JH KH
      The top discard is 6H
      > play-card 9H
      Card 9H played.
      Player 2, your turn.
      Your cards are 2H 4H 8H
      The top discard is 9H
      > play-card 8H
      Card 8H played.
      Player 1, your turn.
      Your cards are 5H JH KH
      The top discard is 8H
      > play-card JH
      Card JH played.
      Player 2, your turn.
      Your cards are 2H 4H
      The top discard is JH
      > play-card 4H
      Card 4H played.
      Player 1, your turn.
      Your cards are 5H KH
      The top discard is 4H
      > play-card 5H
      Card 5H played.
      Player 2, your turn.
      Your cards are 2H
      The top discard is 5H
      > play-card 2H
      Player 2 wins!
      > exit
      """
