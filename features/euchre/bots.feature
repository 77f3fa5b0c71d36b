Feature: The careful bot
  It sits at seat 3, opposite player 1.

  Background:
    Given the game "euchre"
    And player 3 is played by the bot "careful"
    And 4 players

  @EU-13
  Scenario Outline: It goes alone only if it can beat the card that a rival takes, and two points would not win
    Given the dealer is player 4
    And the upcard is <upcard>
    And the stock is <upcard>
    And player 3's score is <score>
    And player 3's hand is <hand>
    And it is player 2's turn
    And play resumes from the phase "calling"
    When I type "pass"
    Then the trump is H
    And the alone is <alone>

    Examples:
      | upcard | hand            | score | alone |
      | 9H     | JD AH KH QH 10H | 0     | true  |
      | JH     | JD AH KH QH 10H | 0     | false |
      | 9H     | JD AH KH QH 10H | 7     | true  |
      | 9H     | JD AH KH QH 10H | 8     | false |

  @EU-13
  Scenario: As dealer, it counts the right bower that it would take
    Given the dealer is player 3
    And the upcard is JH
    And the stock is JH
    And player 3's hand is 10H AC 9S 10S 9D
    And it is player 2's turn
    And play resumes from the phase "calling"
    When I type "pass"
    Then the reply includes "Player 3 takes JH."

  @EU-14
  Scenario Outline: It leads its top trump for the makers, but not against them
    Given the dealer is player 2
    And the trump is H
    And the maker is player <maker>
    And player 2's hand is 9C 10C
    And player 3's hand is JD AS
    And player 4's hand is 9S 10S
    And the upcard is QH
    And it is player 2's turn
    And play resumes from the phase "discarding"
    When I type "discard 9C"
    Then the reply includes "Player 3 plays <card>."

    Examples:
      | maker | card |
      | 1     | JD   |
      | 4     | AS   |
