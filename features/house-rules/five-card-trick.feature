Feature: Five cards before the bust card win

  Background:
    Given the game "casino-21"
    And the house rule "five-card-trick"

  Scenario Outline: Five or more cards win whatever the house has, and the bust card is not one of them
    Given a deck "stacked" of <player> KC <house> KD
    And I have typed "use-deck stacked false"
    And I have typed "add-player 1 Ann 1000"
    And I have typed "place-bet 1 100"
    And I have typed "deal-player 1"
    When I type "deal-house"
    Then player 1's points are <points>

    Examples:
      | player            | house          | points |
      | AH 2H 3H 4H 5H    | 10S 9S 2S      | 1100   |
      | AH 2H 3H 4H 5H    | 10S 5S         | 1100   |
      | AH 2H 3H 4H 5H    | 10S 3S         | 1100   |
      | AH 2H 3H 4H 5H AD | 10S 9S         | 1100   |
      | AH 2H 3H 4H 5H    | AS 2S 3S 4S 9S | 1100   |
      | 2H 3H 4H 6H       | 10S 9S         | 900    |

  Scenario: Dealing still runs to the bust
    Given a deck "stacked" of AH 2H 3H 4H 5H 2D KC
    And I have typed "use-deck stacked false"
    And I have typed "add-player 1 Ann 1000"
    And I have typed "place-bet 1 100"
    When I type "deal-player 1"
    Then player 1's hand is AH 2H 3H 4H 5H 2D KC
    And the reply ends with "Ann, final result=17"

  Scenario: The house has no trick of its own
    Given a deck "stacked" of 10H 9H KC AS 2S 3S 4S 5S KD
    And I have typed "use-deck stacked false"
    And I have typed "add-player 1 Ann 1000"
    And I have typed "place-bet 1 100"
    And I have typed "deal-player 1"
    When I type "deal-house"
    Then player 1's points are 1100

  Scenario: The trick is one player's, for one round
    Given a deck "stacked" of AH 2H 3H 4H 5H KC 10D 5D KH 10S 9S KD 10C 5C KS QS 9D QD
    And I have typed "use-deck stacked false"
    And I have typed "add-player 1 Ann 1000"
    And I have typed "add-player 2 Bob 1000"
    And I have typed:
      """
      place-bet 1 100
      place-bet 2 100
      deal-player 1
      deal-player 2
      """
    When I type "deal-house"
    Then player 1's points are 1100
    And player 2's points are 900
    When I type "place-bet 1 100"
    And I type "deal-player 1"
    And I type "deal-house"
    Then player 1's points are 1000
