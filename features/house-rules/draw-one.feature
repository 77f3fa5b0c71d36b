Feature: One draw a turn, and then a play or a pass

  Background:
    Given the game "crazy-eights"
    And the house rule "draw-one"

  Scenario: After a draw that does not help, only a pass is left
    Given 2 players
    And player 1's hand is 3C
    And the discard is 5H
    And the stock is, from the top, 9S 4D
    And play resumes from the phase "choosing"
    When I type "draw-card"
    Then the reply begins with:
      """
      Card 9S was drawn.
      You have nothing to play. Type pass.
      Player 1, your turn.
      """
    And the legal moves are:
      """
      pass
      """

  Scenario: A second draw is refused
    Given 2 players
    And player 1's hand is 3C
    And the discard is 5H
    And the stock is, from the top, 9S 4D
    And play resumes from the phase "choosing"
    And I have typed "draw-card"
    When I type "draw-card"
    Then the reply begins with "You may draw only once a turn. Play a card, or pass."
    And nothing has changed

  @unless-several-of-a-rank
  Scenario: After the draw any card that fits may be played, not only the one drawn
    Given 2 players
    And player 1's hand is 3H 3C
    And the discard is 5H
    And the stock is, from the top, 9H 4D
    And play resumes from the phase "choosing"
    When I type "draw-card"
    Then the reply includes "Play a card, or type pass."
    And the legal moves are:
      """
      play-card 3H
      play-card 9H
      pass
      """

  Scenario Outline: The next player has a draw of their own
    Given 3 players
    And player 1's hand is 3C
    And player 2's hand is KS
    And the discard is 5H
    And the stock is, from the top, 9H 4D
    And play resumes from the phase "choosing"
    And I have typed "draw-card"
    When I type "<command>"
    Then the reply begins with "<reply>"
    And it is player 2's turn
    And the legal moves are:
      """
      draw-card
      """

    Examples:
      | command      | reply            |
      | pass         | Player 1 passes. |
      | play-card 9H | Card 9H played.  |

  Scenario: Nobody passes without drawing
    Given 2 players
    And player 1's hand is 3C
    And the discard is 5H
    And the stock is, from the top, 9S
    And play resumes from the phase "choosing"
    When I type "pass"
    Then the reply begins with "You may pass only after drawing. Play a card, or draw one."
    And nothing has changed

  @unless-several-of-a-rank
  Scenario: With nothing to draw, one who can play must
    Given 2 players
    And player 1's hand is 3H 3C
    And the discard is 5H
    And play resumes from the phase "choosing"
    Then the legal moves are:
      """
      play-card 3H
      """

  Scenario: Where drawing is only for the stuck, a drawn card that fits may still be kept
    Given the option "draw_only_when_stuck" is true
    And 2 players
    And player 1's hand is 3C
    And the discard is 5H
    And the stock is, from the top, 9H 4D
    And play resumes from the phase "choosing"
    When I type "draw-card"
    Then the legal moves are:
      """
      play-card 9H
      pass
      """

  @unless-score-to-100
  Scenario: Drawing the last card still calls for a pass, and only then is the game blocked
    Given 2 players
    And player 1's hand is 3C
    And player 2's hand is KS
    And the discard is 5H
    And the stock is, from the top, 9S
    And play resumes from the phase "choosing"
    When I type "draw-card"
    Then the legal moves are:
      """
      pass
      """
    When I type "pass"
    Then the phase is "blocked"
    And nobody has won

  Scenario: No pass is offered before the draw
    Given 2 players
    And player 1's hand is 3H 3C
    And the discard is 5H
    And the stock is, from the top, 9H 4D
    And play resumes from the phase "choosing"
    Then the reply begins with "Player 1, your turn."
