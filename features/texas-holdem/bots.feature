Feature: The careful bot
  It has no pair, and player 1 bets on the river.

  @HOLDEM-21
  Scenario Outline: It stays in with a straight, or for a tenth of the pot
    Given the game "texas-holdem"
    And player 2 is played by the bot "careful"
    And the option "hands" is 1
    And 2 players
    And the dealer is player 2
    And the board is 3H 4D 5S JC KH
    And player 1's hand is 9C 9D
    And player 1's staked is 45
    And player 2's hand is <hand>
    And player 2's staked is 45
    And play resumes from the phase "betting"
    When I type "raise-to <bet>"
    Then the reply includes "Player 2 <answer>."

    Examples:
      | hand  | bet | answer    |
      | 6C 7D | 200 | calls 200 |
      | AC 2D | 200 | calls 200 |
      | 6C 8D | 200 | folds     |
      | 6C 8D | 10  | calls 10  |
      | 6C 8D | 11  | folds     |
