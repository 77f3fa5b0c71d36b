Feature: Betting with no limit
  Player 3 deals and speaks first. Players 1 and 2 have posted blinds of 1 and 2.

  Background:
    Given the game "texas-holdem"
    And I have typed "start-game 3 standardDeck false"

  @HOLDEM-05
  Scenario: Facing a bet, a player cannot check
    When I type "check"
    Then the reply begins with "You cannot check: it costs 2 to stay in. Call or fold."

  @HOLDEM-05
  Scenario: If all only call, the big blind may still check or raise, but has nothing to call or fold to
    When I type "call" 2 times
    Then it is player 2's turn
    And the legal moves are:
      """
      check
      """
    And "raise-to 4" is a legal move

  @HOLDEM-05
  Scenario: A raise has to be answered by those who have already spoken
    When I type:
      | call | call | raise-to 10 |
    Then the reply begins with "Player 2 raises to 10."
    When player 3 types "call"
    Then the reply begins with "Player 3 calls 8."
    And it is player 1's turn

  @HOLDEM-06
  Scenario Outline: A raise is at least the big blind, and at most all the player's chips
    When I type "raise-to <amount>"
    Then the reply begins with "<answer>"

    Examples:
      | amount | answer                                     |
      | 3      | You can raise to any amount from 4 to 200. |
      | 4      | Player 3 raises to 4.                      |
      | 200    | Player 3 raises to 200.                    |
      | 201    | You can raise to any amount from 4 to 200. |

  @HOLDEM-06
  Scenario: A raise is at least as large as the last one
    When I type "raise-to 10"
    Then "raise-to 17" is not a legal move
    And "raise-to 18" is a legal move

  @HOLDEM-06
  Scenario: In a new round the least bet is the big blind again
    Given I have typed:
      | raise-to 10 | call | call |
    Then "raise-to 1" is not a legal move
    When I type "raise-to 2"
    Then the reply begins with "Player 1 bets 2."

  @HOLDEM-06
  Scenario: One who has spoken may raise again after a full raise
    When I type:
      | call | raise-to 4 | call |
    Then "raise-to 6" is a legal move

  @HOLDEM-07
  Scenario: A player may go all in for less than a full raise, which does not lower the next
    Given player 1's chips are 11
    When I type "raise-to 10"
    And player 1 types "raise-to 12"
    Then "raise-to 19" is not a legal move
    And "raise-to 20" is a legal move

  @HOLDEM-07
  Scenario: Such a short raise does not let those who have spoken raise again
    Given player 1's chips are 16
    And I have typed:
      | raise-to 10 | raise-to 17 | call |
    When player 3 types "raise-to 50"
    Then the reply begins with "You cannot raise: the bet has gone up by less than a full raise since you spoke."
    And the reply ends with "Type fold, or call to put in 7."

  @HOLDEM-08
  Scenario Outline: A player who cannot beat the bet cannot raise, but may call with all that they have
    Given player 1's chips are <chips>
    And I have typed "raise-to 10"
    When player 1 types "raise-to <all>"
    Then the reply begins with "You cannot raise: a call takes all your chips."
    When player 1 types "call"
    Then player 1's chips are 0

    Examples:
      | chips | all |
      | 5     | 6   |
      | 9     | 10  |

  @HOLDEM-08
  Scenario: A player who is all in is not asked again
    Given player 1's chips are 5
    When I type:
      | raise-to 10 | call | call |
    Then the board has 3 cards
    And it is player 2's turn

  @HOLDEM-08
  Scenario: A last chip can still be bet
    Given player 1's chips are 2
    When I type:
      | call | call | check |
    And player 1 types "raise-to 1"
    Then the reply begins with "Player 1 bets 1."

  @HOLDEM-08
  Scenario: A rival's last chip can still be bet against
    Given player 2's chips are 1
    When I type "fold"
    And I type "call"
    And I type "check"
    Then it is player 1's turn
    And the board has 3 cards

  @HOLDEM-09
  Scenario Outline: A player may raise while a rival has a chip, though the bet already covers that rival
    Given player 3's chips are 50
    And player 2's chips are 1
    And I have typed "raise-to 50"
    When player 1 types "raise-to <amount>"
    Then the reply begins with "Player 1 raises to <amount>."
    When player 2 types "call"
    Then the reply includes "Player 1 takes back <excess> that nobody called."

    Examples:
      | amount | excess |
      | 98     | 48     |
      | 200    | 150    |

  @HOLDEM-09
  Scenario: Nobody raises if every rival is all in
    Given player 3's chips are 50
    And I have typed:
      | raise-to 50 | fold |
    When player 2 types "raise-to 100"
    Then the reply begins with "You cannot raise: nobody has the chips to call it."

  @HOLDEM-08
  Scenario: Facing an equal stack that is all in, a player can only call or fold
    Given I have typed:
      | raise-to 200 | fold |
    When player 2 types "raise-to 200"
    Then the reply begins with "You cannot raise: a call takes all your chips."

  @HOLDEM-09
  Scenario: With nobody left to bet against, the board is dealt out
    Given player 3's chips are 50
    When I type:
      | raise-to 50 | fold | call |
    Then the reply includes:
      """
      The flop is 7H 8H 9H.
      The turn is 10H.
      The river is JH.
      """

  @HOLDEM-10
  Scenario: The last player in takes the pot, and shows nothing
    When I type:
      | raise-to 10 | fold | fold |
    Then the reply begins with:
      """
      Player 2 folds.
      Player 3 takes back 8 that nobody called.
      Player 3 takes a pot of 5.
      Player 1 has 199 chips.
      Player 2 has 198 chips.
      Player 3 has 203 chips.
      """

  @HOLDEM-11
  Scenario: The part of a bet that nobody could match goes back at once
    Given player 1's chips are 29
    When I type:
      | raise-to 50 | call | fold |
    Then the reply begins with:
      """
      Player 2 folds.
      Player 3 takes back 20 that nobody called.
      The flop is 7H 8H 9H.
      """
