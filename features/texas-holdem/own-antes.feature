Feature: A variant with antes of its own

  @HOLDEM-20
  Scenario: No second ante is taken
    Given the game "own-antes.yaml"
    When I type "start-game 4"
    Then player 4's chips are 197
    And player 3's chips are 200
