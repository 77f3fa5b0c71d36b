Feature: Dealing a hand

  Background:
    Given the game "casino-21"

  @C21-06
  Scenario Outline: Cards keep coming until the total passes 21: <case>
    Given I have typed:
      | add-player 1 Ann 1000 | place-bet 1 100 |
    And the shoe is, from the top, <cards> 5S
    When I type "deal-player 1"
    Then player 1's hand is <cards>
    And the shoe is 5S

    Examples:
      | case                     | cards        |
      | 22 is bust               | 10H 9H 3H    |
      | exactly 21 gets one more | 10H 9H 2H 4H |

  Rule: With the bust level at 21

    Background:
      Given the option "bust_level" is 21
      And a deck "two" of 9H 8H
      And I have typed:
        | add-player 1 Ann 1000 | place-bet 1 100 |

    @C21-02
    Scenario: An ace scores 1, even where 11 would make 21
      Given the shoe is, from the top, 10H AS 9H 9S
      When I type "deal-player 1"
      Then player 1's result is 20

    @C21-03
    Scenario Outline: <card> scores 10
      Given the shoe is, from the top, <card> 9H 9S
      When I type "deal-player 1"
      Then player 1's result is 19

      Examples:
        | card |
        | JH   |
        | QD   |
        | KS   |

    @C21-04
    Scenario Outline: <card> scores its number
      Given the shoe is, from the top, <card> <others>
      When I type "deal-player 1"
      Then player 1's result is <result>

      Examples:
        | card | others     | result |
        | 2C   | 9H 6H 10S  | 17     |
        | 3D   | 9H 6H 10S  | 18     |
        | 4H   | 9H 6H 10S  | 19     |
        | 5S   | 9H 10S     | 14     |
        | 6C   | 9H 10S     | 15     |
        | 7D   | 9H 10S     | 16     |
        | 8H   | 9H 10S     | 17     |
        | 9S   | 9H 10S     | 18     |
        | 10C  | 9H 10S     | 19     |

    @C21-07
    Scenario: The result is the total before the bust card
      Given the shoe is, from the top, 9H 4S 10D
      When I type "deal-player 1"
      Then player 1's result is 13
      And the reply ends with "Ann, final result=13"

    @C21-08
    Scenario Outline: The house is dealt <cards>, and has <result>
      Given the shoe is, from the top, <cards> 5S
      When I type "deal-house"
      Then the reply includes "House, final result=<result>"
      And the shoe is 5S

      Examples:
        | cards        | result |
        | 10H 9H 3H    | 19     |
        | 10H 9H 2H 4H | 21     |

    @C21-13
    Scenario: One command deals the whole hand, however good it is on the way
      Given the shoe is, from the top, 10H 10S 9D
      When I type "deal-player 1"
      Then player 1's hand is 10H 10S 9D
      And the phase is "betting"

    @C21-01
    Scenario: The standard deck has the 52 cards, and can be shuffled
      When I type "use-deck standardDeck false"
      Then the shoe is, from the top, AH..KH AD..KD AC..KC AS..KS
      When I type "use-deck standardDeck true"
      Then the shoe is, in any order, AH..KH AD..KD AC..KC AS..KS
      And the top of the shoe is not AH..6H

    @C21-01
    Scenario: Left to itself, the table deals from one such deck, shuffled
      Given player 1's result is 21
      And play resumes from the phase "dealing-player"
      Then player 1's hand has 1 card
      And the shoe has 51 cards
      And the top of the shoe is not 2H..7H

    @C21-19 @extension
    Scenario: The deck carries over into the next round
      Given the shoe is, from the top, 10H 9H 8H 10S 9S 8S 10D 9D 8D 2C
      And I have typed:
        | deal-player 1 | deal-house | place-bet 1 100 |
      When I type "deal-player 1"
      Then player 1's hand is 10D 9D 8D
      And the shoe is 2C

    @C21-19 @extension
    Scenario: A fresh shuffled deck takes over in the middle of a player's hand
      Given the shoe is, from the top, 10H 9H 2H
      When I type "deal-player 1"
      Then player 1's result is 21
      And player 1's hand has 4 cards
      And the shoe has 51 cards
      And the top of the shoe is not 2H..7H

    @C21-19 @extension
    Scenario: And in the middle of the house's
      Given the shoe is, from the top, 10H 9H 2H
      When I type "deal-house"
      Then the reply includes "House, final result=21"
      And the shoe has 51 cards

    @C21-19 @extension
    Scenario: Choosing a deck replaces what is left of the last
      Given the shoe is 2C 3C
      When I type "use-deck two false"
      Then the reply mentions "two"
      And the shoe is, from the top, 9H 8H

    @C21-31
    Scenario: The console prints every card and result
      Given the shoe is, from the top, 7D 9H 7S 10C 8H 4C
      Then the game goes like this:
        """
        > deal-player 1
        Card Dealt to Ann .. Suit: DIAMONDS, Value: SEVEN, Score: 7
        Card Dealt to Ann .. Suit: HEARTS, Value: NINE, Score: 9
        Card Dealt to Ann .. Suit: SPADES, Value: SEVEN, Score: 7 ... YOU BUSTED!
        Ann, final result=16
        > deal-house
        Card Dealt to House .. Suit: CLUBS, Value: TEN, Score: 10
        Card Dealt to House .. Suit: HEARTS, Value: EIGHT, Score: 8
        Card Dealt to House .. Suit: CLUBS, Value: FOUR, Score: 4 ... HOUSE BUSTED!
        House, final result=18
        Final Player Results
        Player: id=1, name=Ann, points=900
        """
