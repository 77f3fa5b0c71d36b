Feature: Hands follow each other until someone has 100 points

  Background:
    Given the game "crazy-eights"
    And the house rule "score-to-100"
    And the option "hand_size" is 1

  Scenario Outline: The winner of a hand scores the others' cards
    Given 2 players
    And player 1's hand is 4H
    And player 2's hand is <cards>
    And the discard is 5H
    And the stock is, from the top, 3C 4C 6C
    And play resumes from the phase "choosing"
    When I type "play-card 4H"
    Then player 1's score is <points>
    And player 2's score is 0

    Examples:
      | cards        | points |
      | 8S           | 50     |
      | JS           | 10     |
      | QS KS        | 20     |
      | AS           | 1      |
      | 2S 3S 4S 5S  | 14     |
      | 6S 7S 9S 10S | 32     |

  Scenario: Every other hand counts, and the next deal follows at once
    Given 3 players
    And player 1's hand is 4H
    And player 2's hand is KS AS
    And player 3's hand is 8D
    And player 1's score is 5
    And player 3's score is 20
    And the discard is 5H
    And the stock is, from the top, 3C 4C 6C
    And play resumes from the phase "choosing"
    When I type "play-card 4H"
    Then the reply begins with:
      """
      Player 1 goes out with 4H, and scores 61.
      Player 1 has 66 of 100 points.
      Player 2 has 0 of 100 points.
      Player 3 has 20 of 100 points.
      Cards dealt.
      Player 2, your turn.
      """
    And nobody has won

  Scenario: Whatever is wild scores 50, and an eight that is not scores 8
    Given the option "wild_ranks" is [A]
    And 2 players
    And player 1's hand is 4H
    And player 2's hand is AS 8S
    And the discard is 5H
    And the stock is, from the top, 3C 4C 6C
    And play resumes from the phase "choosing"
    When I type "play-card 4H"
    Then player 1's score is 58

  Scenario: The next hand is dealt afresh from all the cards
    Given 2 players
    And player 1's hand is 4H
    And player 2's hand is KS 9S JS
    And the discard is 10H 6H 5H
    And the stock is, from the top, 3C 4C 6C
    And play resumes from the phase "choosing"
    When I type "play-card 4H"
    Then player 1's hand has 1 card
    And player 2's hand has 1 card
    And the discard has 1 card
    And the stock has 7 cards

  @unless-jokers
  Scenario: The cards are reshuffled, even where the first hand was dealt as listed
    Given I have typed "start-game 2 standardDeck false"
    When I type "play-card AH"
    Then player 1's score is 2
    And the stock has 49 cards
    And the top of the stock is not 4H 5H 6H
    And the top of the stock is not 5H 6H 7H

  Scenario: The lead moves one seat on with every hand, whoever won
    Given 3 players
    And it is player 3's turn
    And player 3's hand is 4H
    And player 1's hand is KH
    And player 2's hand is JH
    And the discard is 5H
    And the stock is, from the top, 3H 6H 9H
    And play resumes from the phase "choosing"
    When I type "play-card 4H"
    Then it is player 2's turn
    Given player 2's hand is 4S
    And the discard is 5S
    And play resumes from the phase "choosing"
    When I type "play-card 4S"
    Then it is player 3's turn
    Given player 3's hand is 4D
    And the discard is 5D
    And player 1's hand is KD
    And player 2's hand is JD
    And the stock is, from the top, 3D 6D 9D
    And play resumes from the phase "choosing"
    When I type "play-card 4D"
    Then it is player 1's turn

  Scenario: A blocked hand scores nothing, and the next is dealt
    Given 2 players
    And player 1's hand is 3C 4C 6C 9C
    And player 2's hand is 10C
    And player 1's score is 40
    And the discard is 5H
    And play resumes from the phase "choosing"
    Then the reply includes:
      """
      Nobody can move. The hand is blocked, and nobody scores.
      Cards dealt.
      Player 2, your turn.
      """
    And player 1's score is 40
    And player 2's score is 0

  Scenario Outline: The first to reach 100 wins
    Given 2 players
    And it is player 2's turn
    And player 2's hand is 4H
    And player 1's hand is KS
    And player 1's score is 99
    And player 2's score is <before>
    And the discard is 5H
    And the stock is, from the top, 3C 4C 6C
    And play resumes from the phase "choosing"
    When I type "play-card 4H"
    Then the reply ends with "Player 2 wins!"
    And player 2 has won
    And the phase is "won"

    Examples:
      | before |
      | 90     |
      | 95     |

  Scenario: 99 is not enough
    Given 2 players
    And player 1's hand is 4H
    And player 2's hand is KS
    And player 1's score is 89
    And the discard is 5H
    And the stock is, from the top, 3C 4C 6C
    And play resumes from the phase "choosing"
    When I type "play-card 4H"
    Then the game is not over

  Scenario: The target is an option
    Given the option "target_score" is 10
    And 2 players
    And player 1's hand is 4H
    And player 2's hand is KS
    And the discard is 5H
    And play resumes from the phase "choosing"
    When I type "play-card 4H"
    Then player 1 has won

  Scenario: A new game begins from nothing, with Player 1 to lead
    Given 2 players
    And player 1's hand is 4H
    And player 2's hand is KS
    And player 1's score is 95
    And the hands_played is 3
    And the discard is 5H
    And play resumes from the phase "choosing"
    And I have typed "play-card 4H"
    When I type "start-game 2"
    Then player 1's score is 0
    And it is player 1's turn

  Scenario: A deck that never allows a move ends the game
    Given a deck "hopeless" of 3H 4C 5D
    When I type "start-game 2 hopeless false"
    Then the command is accepted
    And the phase is "blocked"
    And the hands_played is 100

  Scenario: A hand that is won starts the count of blocked hands again
    Given 2 players
    And the blocked_in_a_row is 99
    And player 1's hand is 4H
    And player 2's hand is KH
    And the discard is 5H
    And the stock is, from the top, 3H 6H 9H
    And play resumes from the phase "choosing"
    When I type "play-card 4H"
    Then the blocked_in_a_row is 0
