Feature: The deal and the blinds

  Background:
    Given the game "texas-holdem"

  @HOLDEM-01
  Scenario: Everyone has 200 chips, and gets two hidden cards, one at a time from the dealer's left
    When I type "start-game 3 standardDeck false"
    Then player 1's hand is AH 4H
    And player 3's hand is 3H 6H
    And player 3's chips are 200
    And player 1 cannot see 3H

  @HOLDEM-01
  Scenario Outline: Two to nine can play
    When I type "start-game <players>"
    Then the reply is "Incorrect number of players, must be between 2 and 9."

    Examples:
      | players |
      | 1       |
      | 10      |

  @HOLDEM-01
  Scenario: The deck needs two cards for each, and five to share
    Given a deck "short" of AH..10H
    When I type "start-game 3 short false"
    Then the reply is "Deck short has 10 cards, but 3 players need 11. Choose a longer deck."

  @HOLDEM-02
  Scenario: The two after the dealer post the blinds, and the next speaks first
    When I type "start-game 4 standardDeck false"
    Then the reply is:
      """
      Hand 1. Player 4 deals.
      Player 1 posts a blind of 1.
      Player 2 posts a blind of 2.
      Player 3, you hold 3H 7H, and have 200 chips. The pot is 3.
      Player 4 has bet 0, and has 200 left.
      Player 1 has bet 1, and has 199 left.
      Player 2 has bet 2, and has 198 left.
      Type fold, or call to put in 2, or raise-to AMOUNT (4 to 200).
      """

  @HOLDEM-03
  Scenario: Of two players the dealer posts the small blind, and speaks first before the flop and last after it
    When I type "start-game 2"
    Then the reply includes "Player 2 posts a blind of 1."
    When player 2 types "call"
    And player 1 types "check"
    Then it is player 1's turn

  @HOLDEM-02
  Scenario: A big blind who is short goes all in, and a call still costs the whole blind
    Given 3 players
    And the dealer is player 3
    And player 2's chips are 1
    And the stock is AH..KH
    And play resumes from the phase "dealing"
    Then the reply includes "Player 2 posts a blind of 1."
    When player 3 types "call"
    Then player 3's chips are 198

  @HOLDEM-04
  Scenario: The flop, the turn and the river each follow a round of betting, and no card is burnt
    Given I have typed "start-game 2 standardDeck false"
    And I have typed "call"
    When I type "check"
    Then the reply is:
      """
      Player 1 checks.
      The flop is 5H 6H 7H.
      Player 1, you hold AH 3H, and have 198 chips. The pot is 4.
      The board is 5H 6H 7H.
      Player 2 has bet 0, and has 198 left.
      Type check, or raise-to AMOUNT (2 to 198).
      """
    When I type "check" 2 times
    Then the reply includes "The turn is 8H."
    When I type "check" 2 times
    Then the reply includes "The river is 9H."
    And it is player 1's turn

  @HOLDEM-04
  Scenario: After the flop, the first still in on the dealer's left speaks first
    Given I have typed "start-game 3"
    When I type:
      | call | fold | raise-to 6 | call |
    Then it is player 2's turn

  @HOLDEM-20
  Scenario: An ante may be a single chip
    Given the option "ante" is 1
    When I type "start-game 3"
    Then player 3's chips are 199
