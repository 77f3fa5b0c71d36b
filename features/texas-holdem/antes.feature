Feature: Antes
  Player 3 deals. Player 1 gets the best hand, and player 2 the next best.

  Background:
    Given the game "texas-holdem"
    And the option "ante" is 5
    And the option "hands" is 1
    And 3 players
    And the dealer is player 3
    And the stock is, from the top, AS KS 7D AH KH 2C 3S 8D 9C JH 4C

  @HOLDEM-20
  Scenario: Everyone antes before the blinds, and a call and the least raise cost what they would without it
    Given play resumes from the phase "dealing"
    Then the reply includes:
      """
      Player 1 posts an ante of 5.
      Player 2 posts an ante of 5.
      Player 3 posts an ante of 5.
      Player 1 posts a blind of 1.
      Player 2 posts a blind of 2.
      Player 3, you hold 7D 2C, and have 195 chips. The pot is 18.
      Type fold, or call to put in 2, or raise-to AMOUNT (4 to 195).
      """

  @HOLDEM-20
  Scenario: The antes go to the last player in
    Given play resumes from the phase "dealing"
    When I type "fold" 2 times
    Then player 1's chips are 194
    And player 2's chips are 211
    And player 3's chips are 195

  @HOLDEM-20
  Scenario: A player who is all in for part of the ante posts no blind, and wins only that much from each
    Given player 1's chips are 3
    And play resumes from the phase "dealing"
    Then the reply includes "Player 1 posts an ante of 3."
    And the reply does not mention "Player 1 posts a blind"
    When I type "call"
    And I type "check" 7 times
    Then the reply includes:
      """
      Player 1 takes a pot of 9.
      Player 2 takes a pot of 8.
      """

  @HOLDEM-20
  Scenario: The ante comes before the blind
    Given player 1's chips are 6
    And player 2's chips are 6
    And play resumes from the phase "dealing"
    Then the reply includes:
      """
      Player 2 posts an ante of 5.
      Player 1 posts a blind of 1.
      Player 2 posts a blind of 1.
      """

  @HOLDEM-20
  Scenario: A call costs the whole big blind, though the ante took all of that player's chips
    Given player 2's chips are 5
    And play resumes from the phase "dealing"
    Then the reply does not mention "Player 2 posts a blind"
    And the reply ends with "Type fold, or call to put in 2, or raise-to AMOUNT (4 to 195)."

  @HOLDEM-20
  Scenario: When the antes leave nobody to bet against, the board is dealt out
    Given player 1's chips are 2
    And player 2's chips are 4
    And play resumes from the phase "dealing"
    Then the reply includes "Player 3 takes back 1 that nobody called."
    And player 1's chips are 6
    And player 2's chips are 4
    And player 3's chips are 196
