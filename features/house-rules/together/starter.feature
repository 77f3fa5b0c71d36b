Feature: A starter sets off nothing but its own burial

  Background:
    Given the game "crazy-eights"
    And the house rule "bury-eight"
    And the option "hand_size" is 2

  Scenario Outline: The card turned in a wild card's place sets off nothing
    Given the house rule "<rule>"
    And a deck "short" of 9H 3S 4S 3C 5C 6C 8D <starter> 9S 4D
    When I type "start-game 3 short false"
    Then the discard is <starter>
    And the stock is, from the top, 9S 4D 8D
    And it is player 1's turn
    And play runs forwards
    And the legal moves are:
      """
      play-card 9H
      draw-card
      """

    Examples:
      | rule        | starter |
      | skip-queen  | QH      |
      | reverse-ace | AH      |
      | draw-two    | 2H      |
      | stack-twos  | 2H      |
      | swap-hands  | 7H      |
      | choose-suit | KH      |

  Scenario: Nor do the buried cards
    Given the house rules "skip-queen", "reverse-ace", "stack-twos", "swap-hands" and "choose-suit"
    And the option "wild_ranks" is [8, 2, 7, Q, A]
    And a deck "short" of 9H 3S 4S 3C 5C 6C QD AD 2D 7D 8D KH
    When I type "start-game 3 short false"
    Then the stock is, from the top, QD AD 2D 7D 8D
    And it is player 1's turn
    And play runs forwards
    And the legal moves are:
      """
      play-card 9H
      draw-card
      """

  Scenario: A wild starter that cannot be buried calls for no suit
    Given the house rule "choose-suit"
    And a deck "short" of 9H 3S 3C 5C 8D 8H
    When I type "start-game 2 short false"
    Then the legal moves are:
      """
      play-card 9H
      draw-card
      """

  Scenario Outline: A later hand buries its wild starter too
    Given the house rule "score-to-100"
    And the option "wild_ranks" is [8, J]
    And the option "hand_size" is 1
    And the option "target_score" is 1000
    And the seed <seed>
    And 2 players
    And player 1's hand is 4H
    And player 2's hand is 4S
    And the discard is 4D
    And the stock is, from the top, 8H 8D 8C 8S JH JD JC JS
    And play resumes from the phase "choosing"
    When I type "play-card 4H"
    Then the reply includes "Cards dealt."
    And the discard does not include 8H 8D 8C 8S JH JD JC JS

    Examples:
      | seed |
      | 1    |
      | 2    |
      | 3    |
