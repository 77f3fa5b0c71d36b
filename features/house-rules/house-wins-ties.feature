Feature: A result equal to the house's loses the bet

  Background:
    Given the game "casino-21"
    And the house rule "house-wins-ties"

  Scenario Outline: Only the tie changes
    Given a deck "stacked" of <player> KC <house> KD
    And I have typed "use-deck stacked false"
    And I have typed "add-player 1 Ann 1000"
    And I have typed "place-bet 1 100"
    And I have typed "deal-player 1"
    When I type "deal-house"
    Then player 1's points are <points>

    Examples:
      | player    | house     | points |
      | 10H 8H    | 10S 8S    | 900    |
      | 10H 9H 2H | 10S 9S 2S | 900    |
      | 10H 9H    | 10S 8S    | 1100   |
      | 10H 7H    | 10S 8S    | 900    |

  Scenario: One who bet but was not dealt loses nothing, even with an equal result from before
    Given a deck "stacked" of 10H 8H KC 10S 7S KD 10D 8D KH
    And I have typed "use-deck stacked false"
    And I have typed "add-player 1 Ann 1000"
    And I have typed "place-bet 1 100"
    And I have typed "deal-player 1"
    And I have typed "deal-house"
    And I have typed "place-bet 1 100"
    When I type "deal-house"
    Then player 1's points are 1100
