Feature: A win on exactly the bust level pays twice the bet

  Background:
    Given the game "casino-21"
    And the house rule "twenty-one-pays-double"

  Scenario Outline: Only a win with 21 pays double
    Given a deck "stacked" of <player> KC <house> KD
    And I have typed "use-deck stacked false"
    And I have typed "add-player 1 Ann 1000"
    And I have typed "place-bet 1 100"
    And I have typed "deal-player 1"
    When I type "deal-house"
    Then player 1's points are <points>

    Examples:
      | player    | house     | points |
      | 10H 9H 2H | 10S QS    | 1200   |
      | 10H QH    | 10S 9S    | 1100   |
      | 10H QH    | 10S 9S 2S | 900    |

  @unless-house-wins-ties
  Scenario: A tie on 21 pays nothing
    Given a deck "stacked" of 10H 9H 2H KC 10S 9S 2S KD
    And I have typed "use-deck stacked false"
    And I have typed "add-player 1 Ann 1000"
    And I have typed "place-bet 1 100"
    And I have typed "deal-player 1"
    When I type "deal-house"
    Then player 1's points are 1000

  Scenario Outline: The double follows the bust level
    Given the option "bust_level" is 25
    And a deck "stacked" of <player> KC 10S QS KD
    And I have typed "use-deck stacked false"
    And I have typed "add-player 1 Ann 1000"
    And I have typed "place-bet 1 100"
    And I have typed "deal-player 1"
    When I type "deal-house"
    Then player 1's points are <points>

    Examples:
      | player    | points |
      | 10H QH 5H | 1200   |
      | 10H QH AH | 1100   |
