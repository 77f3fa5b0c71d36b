Feature: The blinds after a knock-out
  Of five players, player 5 has just dealt, and players 1 and 2 have posted the blinds.

  Background:
    Given the game "texas-holdem"
    And I have typed "start-game 5"

  @HOLDEM-19
  Scenario: When the big blind goes out, the next hand has no small blind, and its dealer deals twice
    Given player 2's chips are 0
    And play resumes from the phase "scored"
    Then the reply includes:
      """
      Hand 2. Player 1 deals.
      Player 3 posts a blind of 2.
      """
    And the reply does not mention "Player 2 posts"
    And it is player 4's turn
    When I type "fold" 3 times
    Then the reply includes:
      """
      Hand 3. Player 1 deals.
      Player 3 posts a blind of 1.
      Player 4 posts a blind of 2.
      """

  @HOLDEM-19
  Scenario Outline: When another player goes out, the big blind posts the small blind as usual
    Given player <out>'s chips are 0
    And play resumes from the phase "scored"
    Then the reply includes:
      """
      Hand 2. Player <dealer> deals.
      Player 2 posts a blind of 1.
      Player <big> posts a blind of 2.
      """

    Examples:
      | out | dealer | big |
      | 1   | 5      | 3   |
      | 3   | 1      | 4   |
      | 5   | 1      | 3   |

  @HOLDEM-19
  Scenario Outline: When two are left, the big blind moves on, and the other player deals
    Given player <first>'s chips are 0
    And player <second>'s chips are 0
    And player 5's chips are 0
    And play resumes from the phase "scored"
    Then the reply includes:
      """
      Hand 2. Player <dealer> deals.
      Player <dealer> posts a blind of 1.
      Player <big> posts a blind of 2.
      """
    And it is player <dealer>'s turn

    Examples:
      | first | second | dealer | big |
      | 3     | 4      | 2      | 1   |
      | 1     | 2      | 4      | 3   |
      | 2     | 3      | 1      | 4   |

  @HOLDEM-19
  Scenario: While nobody is out, the blinds follow the dealer
    Given the dealer is player 2
    And play resumes from the phase "scored"
    Then the reply includes:
      """
      Hand 2. Player 3 deals.
      Player 4 posts a blind of 1.
      Player 5 posts a blind of 2.
      """
