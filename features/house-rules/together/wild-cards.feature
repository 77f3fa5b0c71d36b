Feature: A wild card that is also a two, seven, queen or ace does both
  The card is announced, then its player chooses, and then the next player is dealt with.

  Background:
    Given the game "crazy-eights"
    And the option "wild_ranks" is [8, 2, 7, Q, A]

  Scenario: A wild queen: the suit, and then the skip
    Given the house rules "choose-suit" and "skip-queen"
    And 3 players
    And player 1's hand is QS 3C
    And player 3's hand is 4D 4S
    And the discard is 5H
    And play resumes from the phase "choosing"
    When I type "play-card QS"
    Then it is player 1's turn
    And the reply does not mention "misses"
    When I type "choose-suit D"
    Then the reply is:
      """
      Player 1 chooses D.
      Player 2 misses a turn.
      Player 3, your turn.
      Your cards are 4D 4S
      The top discard is QS
      The suit to follow is D
      """

  Scenario: A wild ace: the suit, and then the turn round
    Given the house rules "choose-suit" and "reverse-ace"
    And 3 players
    And player 1's hand is AS 3C
    And the discard is 5H
    And play resumes from the phase "choosing"
    When I type "play-card AS"
    Then play runs forwards
    When I type "choose-suit D"
    Then it is player 3's turn
    And the reply includes "The suit to follow is D"

  Scenario: A wild ace with two players: its player follows their own suit
    Given the house rules "choose-suit" and "reverse-ace"
    And 2 players
    And player 1's hand is AS 3D 3S
    And the discard is 5H
    And play resumes from the phase "choosing"
    When player 1 types "play-card AS"
    And player 1 types "choose-suit D"
    Then it is player 1's turn
    And the legal moves are:
      """
      play-card 3D
      draw-card
      """

  Scenario: A wild two: the suit, and then the two cards
    Given the house rules "choose-suit" and "draw-two"
    And 3 players
    And player 1's hand is 2S 3C
    And player 2's hand is KS
    And the discard is 5H
    And the stock is, from the top, 9S 4D
    And play resumes from the phase "choosing"
    When I type "play-card 2S"
    Then player 2's hand is KS
    When I type "choose-suit D"
    Then player 2's hand is KS 9S 4D
    And it is player 3's turn
    And the reply includes "The suit to follow is D"

  Scenario: Stacked wild twos each name a suit, and the last suit outlives the sum
    Given the house rules "choose-suit" and "stack-twos"
    And 3 players
    And player 1's hand is 2S 3C 3D
    And player 2's hand is 2H KS
    And player 3's hand is KD
    And the discard is 5H
    And the stock is, from the top, 4S 5S 6S 9S 10S
    And play resumes from the phase "choosing"
    When player 1 types "play-card 2S"
    And player 1 types "choose-suit D"
    And player 2 types "play-card 2H"
    Then the reply does not mention "must play a two"
    And the legal moves are:
      """
      choose-suit H
      choose-suit D
      choose-suit C
      choose-suit S
      """
    When player 2 types "choose-suit C"
    And player 3 types "draw-card"
    Then player 3's hand is KD 4S 5S 6S 9S
    And the legal moves are:
      """
      play-card 3C
      draw-card
      """

  Scenario: Neither the named suit nor another wild card answers a wild two
    Given the house rules "choose-suit" and "stack-twos"
    And 2 players
    And player 1's hand is 2S 3C
    And player 2's hand is 9D 8C
    And the discard is 5H
    And the stock is, from the top, 4S 5S
    And play resumes from the phase "choosing"
    When player 1 types "play-card 2S"
    And player 1 types "choose-suit D"
    Then the legal moves are:
      """
      draw-card
      """

  Scenario: A wild seven: the suit, and then the swap
    Given the house rules "choose-suit" and "swap-hands"
    And 2 players
    And player 1's hand is 7S 3D 3S
    And player 2's hand is KC
    And the discard is 5H
    And play resumes from the phase "choosing"
    When player 1 types "play-card 7S"
    And player 1 types "choose-suit D"
    Then the legal moves are:
      """
      swap-with 2
      """
    When player 1 types "swap-with 2"
    Then player 1's hand is KC
    And it is player 2's turn
    And the legal moves are:
      """
      play-card 3D
      draw-card
      """

  Scenario Outline: Without a suit to name, a wild card fits anything and still has its effect
    Given the house rule "<rule>"
    And 4 players
    And player 1's hand is <card> 3C
    And the discard is 5H
    And the stock is, from the top, 9S 4D
    And play resumes from the phase "choosing"
    When I type "play-card <card>"
    Then it is player <next>'s turn

    Examples:
      | rule        | card | next |
      | skip-queen  | QS   | 3    |
      | reverse-ace | AS   | 4    |
      | draw-two    | 2S   | 3    |
      | swap-hands  | 7S   | 1    |

  Scenario Outline: As the last card it cannot be played, whatever else it does
    Given the house rules "no-wild-finish" and "<rule>"
    And 2 players
    And player 1's hand is <card>
    And the discard is 5H
    And the stock is, from the top, 9S
    And play resumes from the phase "choosing"
    Then the legal moves are:
      """
      draw-card
      """

    Examples:
      | rule        | card |
      | skip-queen  | QH   |
      | reverse-ace | AH   |
      | draw-two    | 2H   |
      | stack-twos  | 2H   |
      | swap-hands  | 7H   |
      | choose-suit | 8H   |

  Scenario: A wild two that is the last card cannot pass the sum on
    Given the house rules "no-wild-finish" and "stack-twos"
    And 2 players
    And player 1's hand is 2H 3C
    And player 2's hand is 2S
    And the discard is 5H
    And the stock is, from the top, 9S 4D
    And play resumes from the phase "choosing"
    When I type "play-card 2H"
    Then the legal moves are:
      """
      draw-card
      """

  Scenario: A wild card that a swap leaves alone cannot be played
    Given the house rules "no-wild-finish" and "swap-hands"
    And 2 players
    And player 1's hand is 7H 8S
    And player 2's hand is KC
    And the discard is 5H
    And the stock is, from the top, 9S
    And play resumes from the phase "choosing"
    When player 1 types "play-card 7H"
    And player 1 types "swap-with 2"
    Then player 2's hand is 8S
    And the legal moves are:
      """
      draw-card
      """

  Scenario: Two given cards free a lone wild card
    Given the house rules "no-wild-finish" and "draw-two"
    And 2 players
    And player 1's hand is 2H 4H 3C
    And player 2's hand is 8S
    And the discard is 5H
    And the stock is, from the top, 9S 5D
    And play resumes from the phase "choosing"
    When player 1 types "play-card 2H"
    And player 1 types "play-card 4H"
    Then the legal moves are:
      """
      play-card 8S
      draw-card
      """

  Scenario: One round of the table with every kind of wild card
    Given the house rules "choose-suit", "skip-queen", "reverse-ace", "stack-twos" and "swap-hands"
    And 4 players
    And player 1's hand is QS 2D 3C
    And player 2's hand is 7D 4C 5C
    And player 3's hand is AS 6C
    And player 4's hand is 9C
    And the discard is 5H
    And the stock is, from the top, 4D 5D
    And play resumes from the phase "choosing"
    When player 1 types "play-card QS"
    And player 1 types "choose-suit H"
    And player 3 types "play-card AS"
    And player 3 types "choose-suit H"
    And player 2 types "play-card 7D"
    And player 2 types "choose-suit H"
    And player 2 types "swap-with 3"
    And player 1 types "play-card 2D"
    And player 1 types "choose-suit C"
    And player 4 types "draw-card"
    Then player 2's hand is 6C
    And player 4's hand is 9C 4D 5D
    And it is player 3's turn
    And the legal moves are:
      """
      play-card 4C
      play-card 5C
      draw-card
      """
