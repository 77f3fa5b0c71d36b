@portable
Feature: Running through the draw deck, as any program shows it

  Background:
    Given the game "rules.yaml"

  @CE-13
  Scenario: The last card is drawn before any of the discards
    Given I have typed "start-game 2 standardDeck false"
    And I have typed:
      | draw-card |  |
      | play-card 3D | play-card 8H |
      | play-card 3H | play-card 10H |
      | play-card 7H | play-card 6H |
      | play-card KH | play-card 2H |
      | play-card 9H | play-card 4H |
      | play-card JH |  |
    And I have typed "draw-card" 35 times
    And the reply includes a line like "Your cards are QH AD 4D * QS"
    And the reply includes "The top discard is JH"
    When I type "draw-card"
    Then the reply includes a line like "Your cards are * QS KS"
    And the reply includes "The top discard is JH"

  @CE-13
  Scenario: The top discard stays, and the cards under it are drawn in a new order
    Given I have typed "start-game 2 standardDeck false"
    And I have typed:
      | draw-card |  |
      | play-card 3D | play-card 8H |
      | play-card 3H | play-card 10H |
      | play-card 7H | play-card 6H |
      | play-card KH | play-card 2H |
      | play-card 9H | play-card 4H |
      | play-card JH |  |
    And I have typed "draw-card" 35 times
    And the reply includes a line like "Your cards are QH AD 4D * QS"
    And the reply includes "The top discard is JH"
    When I type "draw-card" 2 times
    Then the reply includes "The top discard is JH"
    When I type "draw-card" 9 times
    Then the reply includes "The top discard is JH"
    And the reply shows 49 different cards
    And the reply does not mention "2D 3D 8H 3H 10H 7H 6H KH 2H 9H"
    And the reply does not mention "4H 9H 2H KH 6H 7H 10H 3H 8H 3D"
