Feature: Settling the bets

  Background: Ann has bet 100 of her 1000 points, and made 18
    Given the game "casino-21"
    And I have typed:
      | add-player 1 Ann 1000 | place-bet 1 100 |
    And player 1's hand is 10H 8H 9H
    And player 1's result is 18

  @C21-09
  Scenario Outline: A result of <result> against the house's <house> wins the bet
    Given player 1's hand is <hand>
    And player 1's result is <result>
    And the house_total is <house>
    And play resumes from the phase "settling"
    Then player 1's points are 1100

    Examples:
      | hand         | result | house |
      | 10H 8H 9H    | 18     | 17    |
      | 10H 8H 3H 9H | 21     | 12    |

  @C21-10
  Scenario Outline: A result of 18 from <hand> loses to 19
    Given player 1's hand is <hand>
    And the house_total is 19
    And play resumes from the phase "settling"
    Then player 1's points are 900

    Examples:
      | hand               |
      | 10H 8H 9H          |
      | 2H 3H 4H 4S 5H 10H |

  @C21-11
  Scenario: An equal result leaves the points alone
    Given the house_total is 18
    And play resumes from the phase "settling"
    Then player 1's points are 1000

  @C21-12
  Scenario: One house hand settles each player, whatever the others made
    Given I have typed:
      | add-player 2 Bob 500 | place-bet 2 50 | add-player 3 Cy 200 | place-bet 3 20 |
    And player 2's hand is 10S 10D 9S
    And player 2's result is 20
    And player 3's hand is 10C 4C 9C
    And player 3's result is 14
    And the house_total is 16
    And play resumes from the phase "settling"
    Then player 1's points are 1100
    And player 2's points are 550
    And player 3's points are 180

  @C21-16 @extension
  Scenario: Settling clears the table for a new round
    Given I have typed:
      | add-player 2 Bob 500 | place-bet 2 50 |
    When I type "deal-house"
    Then player 1's bet is none
    And player 2's bet is none
    And the house is empty
    And the phase is "betting"
    When I type:
      | place-bet 1 10 | deal-player 1 |
    Then the command is accepted

  @C21-17 @extension
  Scenario: A player who bet but was not dealt neither wins nor loses
    Given I have typed:
      | add-player 2 Bob 500 | place-bet 2 50 |
    And player 2's result is 20
    When I type "deal-house"
    Then player 2's points are 500
