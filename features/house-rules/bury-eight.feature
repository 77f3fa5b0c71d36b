Feature: A wild starter goes under the draw deck

  Background:
    Given the game "crazy-eights"
    And the house rule "bury-eight"
    And the option "hand_size" is 1

  Scenario: The next card is turned, without a word
    Given a deck "short" of 3C 4C 8H 9S 5D KD
    When I type "start-game 2 short false"
    Then the reply is:
      """
      Cards dealt.
      Player 1, your turn.
      Your cards are 3C
      The top discard is 9S
      """
    And the discard is 9S
    And the stock is, from the top, 5D KD 8H

  Scenario: One wild card after another is buried
    Given a deck "short" of 3C 4C 8H 8S 5D KD
    When I type "start-game 2 short false"
    Then the discard is 5D
    And the stock is, from the top, KD 8H 8S

  Scenario: An ordinary starter stays
    Given a deck "short" of 3C 4C 9S 8H 5D
    When I type "start-game 2 short false"
    Then the discard is 9S
    And the stock is, from the top, 8H 5D

  Scenario: Whatever is wild is buried, and nothing else
    Given the option "wild_ranks" is [J, K]
    And a deck "short" of 3C 4C JH KS 8D 5D
    When I type "start-game 2 short false"
    Then the discard is 8D
    And the stock is, from the top, 5D JH KS

  Scenario: The very last card can be the starter
    Given a deck "short" of 3C 4C 8H 8S 5D
    When I type "start-game 2 short false"
    Then the discard is 5D

  Scenario: If all are wild, one pass is made and the last stays
    Given a deck "short" of 3C 4C 8H 8S 8D
    When I type "start-game 2 short false"
    Then the discard is 8D
    And the stock is, from the top, 8H 8S
    And it is player 1's turn

  Scenario: With no draw deck, the wild starter stays
    Given a deck "short" of 3H 4C 8H
    When I type "start-game 2 short false"
    Then the discard is 8H
    And the legal moves are:
      """
      play-card 3H
      """

  Scenario: A wild card that is played is not buried
    Given 2 players
    And player 1's hand is 8S 3C
    And the discard is 5H
    And the stock is, from the top, 9S
    And play resumes from the phase "choosing"
    When I type "play-card 8S"
    Then the discard is 5H 8S
