@portable @CE-13
Feature: Running through the draw deck, as any program shows it
  Each program shuffles in its own way, so these scenarios hold whatever the new order is.

  Background: Eleven cards lie under the top discard, and Player 2 has just drawn the last card
    Given the game "crazy-eights"
    And I have typed "start-game 2 standardDeck false"
    And I have typed:
      | draw-card    |               |
      | play-card 3D | play-card 8H  |
      | play-card 3H | play-card 10H |
      | play-card 7H | play-card 6H  |
      | play-card KH | play-card 2H  |
      | play-card 9H | play-card 4H  |
      | play-card JH |               |
    And I have typed "draw-card" 36 times
    And the reply includes a line like "Your cards are QH AD 4D * KS"
    And the reply includes "The top discard is JH"

  Scenario: The top discard stays, and every card under it can be drawn, in a new order
    When I type "draw-card"
    Then the reply includes "The top discard is JH"
    When I type "draw-card" 10 times
    Then the reply includes "The top discard is JH"
    And the reply shows 50 different cards
    And the reply does not mention "2D 3D 8H 3H 10H 7H 6H KH 2H 9H 4H"
    And the reply does not mention "4H 9H 2H KH 6H 7H 10H 3H 8H 3D 2D"

  Scenario: It happens again each time, with only the cards discarded since
    When I type "draw-card" 11 times
    And I type:
      | play-card 3H | draw-card |
    Then the reply includes "Your cards are AH 5H JH"
    When I type:
      | play-card 5H | draw-card |
    Then the reply includes a line like "Your cards are * 3H"
    When I type:
      | play-card 3H | draw-card |
    Then the reply includes "Your cards are AH JH 5H"
    When I type:
      | play-card 5H | draw-card |
    Then the reply includes a line like "Your cards are * 3H"
    And the reply includes "The top discard is 5H"
