Feature: One draw a turn, with the other house rules

  Background:
    Given the game "crazy-eights"
    And the house rule "draw-one"

  Scenario Outline: A pass does not set the top card off again
    Given the house rule "<rule>"
    And 4 players
    And player 1's hand is <card> 3C
    And the discard is 5H
    And the stock is, from the top, 9S 4D KD JD 10D
    And play resumes from the phase "choosing"
    And I have typed "play-card <card>"
    And I have typed "draw-card"
    When I type "pass"
    Then it is player <next>'s turn
    And the stock has <left> cards

    Examples:
      | rule        | card | next | left |
      | skip-queen  | QH   | 4    | 4    |
      | reverse-ace | AH   | 3    | 4    |
      | draw-two    | 2H   | 4    | 2    |

  Scenario Outline: One who goes again has a new draw
    Given the house rule "<rule>"
    And 2 players
    And player 1's hand is 3C
    And the discard is 5H
    And the stock is, from the top, <card> 9S 4D KD
    And play resumes from the phase "choosing"
    When player 1 types "draw-card"
    And player 1 types "play-card <card>"
    Then it is player 1's turn
    And the legal moves are:
      """
      draw-card
      """

    Examples:
      | rule        | card |
      | skip-queen  | QH   |
      | reverse-ace | AH   |
      | draw-two    | 2H   |

  Scenario: The sum is taken whole, and needs no pass
    Given the house rule "stack-twos"
    And 3 players
    And player 1's hand is 2H 3C
    And player 2's hand is 2S KS
    And player 3's hand is KD
    And the discard is 5H
    And the stock is, from the top, 4C 5C 6C 9C 10C
    And play resumes from the phase "choosing"
    When player 1 types "play-card 2H"
    And player 2 types "play-card 2S"
    Then the legal moves are:
      """
      draw-card
      """
    When player 3 types "draw-card"
    Then player 3's hand is KD 4C 5C 6C 9C
    And it is player 1's turn
    And the legal moves are:
      """
      draw-card
      """

  Scenario: A drawn two starts a sum that cannot be passed
    Given the house rule "stack-twos"
    And 2 players
    And player 1's hand is 3C
    And player 2's hand is KS
    And the discard is 5H
    And the stock is, from the top, 2H 9S 4D
    And play resumes from the phase "choosing"
    When player 1 types "draw-card"
    And player 1 types "play-card 2H"
    And player 2 types "pass"
    Then the command is refused

  Scenario: A pass on a two whose sum was taken starts no new one
    Given the house rule "stack-twos"
    And 3 players
    And player 1's hand is 2H 9H 3C
    And the discard is 5H
    And the stock is, from the top, 9S 4D KD JD
    And play resumes from the phase "choosing"
    When player 1 types "play-card 2H"
    And player 2 types "draw-card"
    And player 3 types "draw-card"
    And player 3 types "pass"
    Then the legal moves are:
      """
      play-card 9H
      draw-card
      """

  Scenario: The named suit holds through a pass, and is not asked for again
    Given the house rule "choose-suit"
    And 3 players
    And player 1's hand is 8S 3C
    And player 3's hand is 4D 4S
    And the discard is 5H
    And the stock is, from the top, 9S KC
    And play resumes from the phase "choosing"
    When player 1 types "play-card 8S"
    And player 1 types "choose-suit D"
    And player 2 types "draw-card"
    And player 2 types "pass"
    Then the reply includes "The suit to follow is D"
    And the legal moves are:
      """
      play-card 4D
      draw-card
      """

  Scenario: A pass does not dodge naming the suit
    Given the house rule "choose-suit"
    And 2 players
    And player 1's hand is 3C
    And the discard is 5H
    And the stock is, from the top, 8S 9S
    And play resumes from the phase "choosing"
    When I type "draw-card"
    And I type "play-card 8S"
    Then the legal moves are:
      """
      choose-suit H
      choose-suit D
      choose-suit C
      choose-suit S
      """

  Scenario: A pass neither dodges a swap nor causes another
    Given the house rule "swap-hands"
    And 2 players
    And player 1's hand is 3C
    And player 2's hand is KS
    And the discard is 5H
    And the stock is, from the top, 7H 9S 4D
    And play resumes from the phase "choosing"
    When player 1 types "draw-card"
    And player 1 types "play-card 7H"
    Then the legal moves are:
      """
      swap-with 2
      """
    When player 1 types "swap-with 2"
    And player 2 types "draw-card"
    And player 2 types "pass"
    Then player 1's hand is KS
    And the legal moves are:
      """
      draw-card
      """

  Scenario: The one draw frees a lone wild card
    Given the house rule "no-wild-finish"
    And 2 players
    And player 1's hand is 8S
    And the discard is 5H
    And the stock is, from the top, 9C 4D
    And play resumes from the phase "choosing"
    Then the legal moves are:
      """
      draw-card
      """
    When I type "draw-card"
    Then the legal moves are:
      """
      play-card 8S
      pass
      """

  Scenario: A hand that ends blocked after a draw leaves the next leader a draw
    Given the house rule "score-to-100"
    And the option "hand_size" is 1
    And 2 players
    And player 1's hand is 3C 4C 6C
    And player 2's hand is 9C
    And the discard is 5H
    And the stock is, from the top, 10C
    And play resumes from the phase "choosing"
    When player 1 types "draw-card"
    And player 1 types "pass"
    Then the reply includes "Cards dealt."
    And it is player 2's turn
    And "draw-card" is a legal move
    And "pass" is not a legal move
