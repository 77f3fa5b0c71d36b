Feature: Casino 21's house rules together

  Background:
    Given the game "casino-21"

  Scenario Outline: <case>
    Given the house rules "<one>" and "<other>"
    And a deck "stacked" of <player> KC <house> KD
    And I have typed "use-deck stacked false"
    And I have typed "add-player 1 Ann 1000"
    And I have typed "place-bet 1 100"
    And I have typed "deal-player 1"
    When I type "deal-house"
    Then player 1's points are <points>

    Examples:
      | case                    | one             | other                  | player         | house     | points |
      | A trick wins a tie      | five-card-trick | house-wins-ties        | AH 2H 3H 4H 5H | 10S 5S    | 1100   |
      | A tie on 21 loses once  | house-wins-ties | twenty-one-pays-double | 10H 9H 2H      | 10S 9S 2S | 900    |
      | A trick of 21 doubles   | five-card-trick | twenty-one-pays-double | 2H 3H 4H 5H 7H | 10S 9S    | 1200   |
      | It doubles on a tie too | five-card-trick | twenty-one-pays-double | 2H 3H 4H 5H 7H | 10S 9S 2S | 1200   |
      | A trick of 20 does not  | five-card-trick | twenty-one-pays-double | 2H 3H 4H 5H 6H | 10S 9S 2S | 1100   |

  Scenario: With all three, a trick of 21 against 21 pays double
    Given the house rules "five-card-trick", "house-wins-ties" and "twenty-one-pays-double"
    And a deck "stacked" of 2H 3H 4H 5H 7H KC 10S 9S 2S KD
    And I have typed "use-deck stacked false"
    And I have typed "add-player 1 Ann 1000"
    And I have typed "place-bet 1 100"
    And I have typed "deal-player 1"
    When I type "deal-house"
    Then player 1's points are 1200
