@portable
Feature: Winning, playing again and leaving, as any program shows it

  Background:
    Given the game "rules.yaml"

  @CE-19
  Scenario: After exit, no game is started
    When I type "exit"
    And I type "start-game 2"
    Then there is no reply

  @CE-19
  Scenario: exit works during a game
    Given I have typed "start-game 2 testDeck false"
    When I type "exit"
    And I type "draw-card"
    Then there is no reply

  @CE-36
  Scenario: exit is silent before a game
    When I type "exit"
    Then there is no reply
    And the program has ended with status 0

  @CE-36
  Scenario: exit is silent during a game
    Given I have typed "start-game 2 testDeck false"
    When I type "exit"
    Then there is no reply
    And the program has ended with status 0
