Feature: House rules that decide who is next, together

  Background:
    Given the game "crazy-eights"

  Scenario: After an ace, a queen skips backwards
    Given the house rules "reverse-ace" and "skip-queen"
    And 4 players
    And player 1's hand is AH 3C
    And player 4's hand is QH 4C
    And the discard is 5H
    And play resumes from the phase "choosing"
    When player 1 types "play-card AH"
    And player 4 types "play-card QH"
    Then the reply includes "Player 3 misses a turn."
    And it is player 2's turn

  Scenario: With two players, an ace and a queen each give another turn
    Given the house rules "reverse-ace" and "skip-queen"
    And 2 players
    And player 1's hand is AH QH 4H 3C
    And the discard is 5H
    And play resumes from the phase "choosing"
    When player 1 types "play-card AH"
    And player 1 types "play-card QH"
    And player 1 types "play-card 4H"
    Then it is player 2's turn

  Scenario: After an ace, the two cards go backwards
    Given the house rules "reverse-ace" and "draw-two"
    And 4 players
    And player 1's hand is AH 3C
    And player 3's hand is KS
    And player 4's hand is 2H 4C
    And the discard is 5H
    And the stock is, from the top, 9S 4D
    And play resumes from the phase "choosing"
    When player 1 types "play-card AH"
    And player 4 types "play-card 2H"
    Then player 3's hand is KS 9S 4D
    And it is player 2's turn

  Scenario: After an ace, the sum goes backwards
    Given the house rules "reverse-ace" and "stack-twos"
    And 4 players
    And player 1's hand is AH 3C
    And player 3's hand is KS
    And player 4's hand is 2H 4C
    And the discard is 5H
    And the stock is, from the top, 9S 4D
    And play resumes from the phase "choosing"
    When player 1 types "play-card AH"
    And player 4 types "play-card 2H"
    Then the reply includes "Player 3 must play a two, or take 2 cards with draw-card."
    When player 3 types "draw-card"
    Then player 3's hand is KS 9S 4D
    And it is player 2's turn

  Scenario: After an ace, a swap passes the turn backwards
    Given the house rules "reverse-ace" and "swap-hands"
    And 4 players
    And player 1's hand is AH 3C
    And player 2's hand is KS
    And player 4's hand is 7H 4C
    And the discard is 5H
    And play resumes from the phase "choosing"
    When player 1 types "play-card AH"
    And player 4 types "play-card 7H"
    And player 4 types "swap-with 2"
    Then player 4's hand is KS
    And it is player 3's turn

  Scenario: A queen after a two costs a different player the turn
    Given the house rules "draw-two" and "skip-queen"
    And 4 players
    And player 1's hand is 2H 3C
    And player 3's hand is QH 4C
    And player 4's hand is KS
    And the discard is 5H
    And the stock is, from the top, 9S 4D KD JD
    And play resumes from the phase "choosing"
    When player 1 types "play-card 2H"
    And player 3 types "play-card QH"
    Then player 4's hand is KS
    And it is player 1's turn

  Scenario Outline: No other special card dodges the sum
    Given the house rules "stack-twos" and "<rule>"
    And 3 players
    And player 1's hand is 2H 3C
    And player 2's hand is <card> 4C
    And the discard is 5H
    And the stock is, from the top, 9S 4D
    And play resumes from the phase "choosing"
    When I type "play-card 2H"
    Then the legal moves are:
      """
      draw-card
      """

    Examples:
      | rule        | card |
      | skip-queen  | QH   |
      | reverse-ace | AH   |
      | swap-hands  | 7H   |
      | choose-suit | 8H   |

  Scenario Outline: A card played to the named suit has its effect, and ends the naming
    Given the house rules "choose-suit" and "<rule>"
    And 4 players
    And player 1's hand is 8S 3C
    And player 2's hand is <card> 4C
    And the discard is 5H
    And the stock is, from the top, 9S 4D
    And play resumes from the phase "choosing"
    And I have typed "play-card 8S"
    And I have typed "choose-suit D"
    When I type "play-card <card>"
    Then it is player <next>'s turn
    And the reply does not mention "suit to follow"

    Examples:
      | rule        | card | next |
      | skip-queen  | QD   | 4    |
      | reverse-ace | AD   | 1    |
      | draw-two    | 2D   | 4    |
      | stack-twos  | 2D   | 3    |
      | swap-hands  | 7D   | 2    |
