Feature: Joining and betting

  Background:
    Given the game "casino-21"
    And I have typed "add-player 1 Ann 1000"

  @C21-05
  Scenario: A player with no bet is not dealt
    When I type "deal-player 1"
    Then the command is refused
    And the reply mentions "no bet"
    And nothing has changed

  @C21-05 @C21-14
  Scenario Outline: A bet of <amount> is taken, and lets the player be dealt
    Then player 1's bet is none
    When I type "place-bet 1 <amount>"
    Then player 1's bet is <amount>
    And the reply mentions "bets <amount>"
    And player 1's points are 1000
    And "deal-player 1" is a legal move

    Examples:
      | amount |
      | 0      |
      | 1000   |

  @C21-14
  Scenario Outline: A bet of <amount> is refused, and the earlier one stands
    Given I have typed "place-bet 1 100"
    When I type "place-bet 1 <amount>"
    Then the command is refused
    And player 1's bet is 100

    Examples:
      | amount |
      | -1     |
      | 1001   |
      | 2.5    |

  @C21-14
  Scenario: A bet can be changed before the deal
    Given I have typed "place-bet 1 100"
    When I type "place-bet 1 30"
    Then player 1's bet is 30

  @C21-15
  Scenario: Players join, bet and are dealt in any order
    Given I have typed:
      | add-player 2 Bob 500 | place-bet 2 50 | deal-player 2 |
    When I type:
      | add-player 3 Cy 200 | place-bet 3 20 | place-bet 1 100 | deal-player 1 |
    Then the command is accepted
    And the reply includes a line like "*Ann*"
    And player 3's hand is empty
    And "deal-player 3" is a legal move

  @C21-18 @extension
  Scenario Outline: Once dealt, a player cannot <act>
    Given I have typed:
      | place-bet 1 100 | deal-player 1 |
    When I type "<command>"
    Then the command is refused
    And the reply mentions "has been dealt"
    And nothing has changed

    Examples:
      | act            | command         |
      | be dealt again | deal-player 1   |
      | change the bet | place-bet 1 200 |

  @C21-18 @extension
  Scenario: Even a hand that bust on its first card has been dealt
    Given player 1's bet is 100
    And player 1's hand is KH
    Then "deal-player 1" is not a legal move

  @C21-18 @extension
  Scenario: Replacing a dealt player voids the hand
    Given I have typed:
      | place-bet 1 100 | deal-player 1 |
    When I type "add-player 1 Bob 500"
    Then player 1's hand is empty
    And player 1's bet is none
    When I type "deal-house"
    Then player 1's points are 500

  @C21-18 @extension
  Scenario: Removing a dealt player voids the hand
    Given I have typed:
      | add-player 2 Bob 500 | place-bet 1 100 | deal-player 1 |
    When I type "remove-player 1"
    Then the reply mentions "Ann"
    And 1 player is seated
    When I type "deal-house"
    Then the reply does not mention "Ann"
    And player 2's points are 500

  @C21-20
  Scenario: At a full table a player can be replaced, but none added
    Given 99 players
    When I type "add-player 100 Bob 0"
    Then the reply mentions "Bob joins"
    When I type "add-player 101 Cy 500"
    Then the command is refused
    And the reply mentions "full, with 100 players"
    When I type "add-player 7 Cy 500"
    Then player 7's name is "Cy"
    And 100 players are seated

  @C21-23
  Scenario: The console lists the players in the order they joined
    Given I have typed "add-player 0 "The Shark" 500"
    When I type "list-players"
    Then the reply is:
      """
      Player: id=1, name=Ann, points=1000
      Player: id=0, name=The Shark, points=500
      """
    When I type:
      | remove-player 0 | list-players |
    Then the reply is "Player: id=1, name=Ann, points=1000"
    When I type:
      | remove-player 1 | list-players |
    Then the reply mentions "Nobody"

  @C21-32
  Scenario: The console can rename a player
    When I type "rename-player 1 O'Brien"
    Then the reply mentions "O'Brien"
    And player 1's name is "O'Brien"

  @C21-35 @extension
  Scenario Outline: <command> is explained
    When I type "<command>"
    Then the command is refused
    And the reply mentions "<words>"
    And nothing has changed

    Examples:
      | command                  | words                     |
      | place-bet 9 100          | no player with the id 9   |
      | deal-player 9            | no player with the id 9   |
      | remove-player 9          | no player with the id 9   |
      | hit 1                    | Unknown command hit       |
      | use-deck magicDeck false | standardDeck              |
      | use-deck standardDeck    | use-deck DECK SHUFFLE     |
      | add-player 2 Bob         | add-player ID NAME POINTS |
      | add-player 2 Bob many    | add-player ID NAME POINTS |
      | add-player 2 Bob -1      | below 0                   |
      | place-bet 1 all          | place-bet ID AMOUNT       |
      | deal-house now           | Usage: deal-house         |
