Feature: Starting a game and dealing

  Background:
    Given the game "crazy-eights"

  @CE-04
  Scenario Outline: A game opens for <n> players
    When I type "start-game <n>"
    Then the command is accepted
    And <n> players are seated

    Examples:
      | n |
      | 2 |
      | 3 |
      | 4 |

  @CE-04
  Scenario Outline: <n> cannot play
    When I type "start-game <n>"
    Then the command is refused
    And the reply is "Incorrect number of players, must be between 2 and 4."
    And the phase is "setup"
    And nothing has changed

    Examples:
      | n  |
      | -1 |
      | 1  |
      | 5  |

  @CE-04
  Scenario: The limits follow the rule file
    Given the house rule "three-to-six.yaml"
    When I type "start-game 2"
    Then the reply is "Incorrect number of players, must be between 3 and 6."
    And "start-game 3" is a legal move
    But "start-game 7" is not a legal move
    When I type "start-game 6"
    Then 6 players are seated

  @CE-14 @CE-20
  Scenario: A number is all that start-game needs, and Player 1 moves first
    When I type "start-game 3"
    Then the command is accepted
    And it is player 1's turn

  @CE-15
  Scenario Outline: A deck can be named, with shuffle <shuffle>
    When I type "start-game 3 testDeck <shuffle>"
    Then the command is accepted

    Examples:
      | shuffle |
      | true    |
      | false   |

  @CE-16 @extension
  Scenario: A game that is on cannot be replaced
    Given I have typed "start-game 2"
    When I type "start-game 3"
    Then the command is refused
    And the reply mentions "already on"
    And 2 players are seated
    And nothing has changed

  @CE-05
  Scenario Outline: Each of <n> players is dealt seven cards
    Given I have typed "start-game <n>"
    Then player 1's hand has 7 cards
    And player 2's hand has 7 cards
    And player <n>'s hand has 7 cards
    And the stock has <left> cards

    Examples:
      | n | left |
      | 2 | 37   |
      | 3 | 30   |
      | 4 | 23   |

  Rule: The deal follows the order of the deck

    Background:
      Given the option "hand_size" is 2
      And a deck "clubs" of 3C..KC 3D

    @CE-25 @CE-22 @CE-24
    Scenario Outline: Cards go round <n> players one at a time
      Given I have typed "start-game <n> clubs false"
      Then player 1's hand is <first>
      And player 2's hand is <second>
      And player <n>'s hand is <last>

      Examples:
        | n | first | second | last   |
        | 2 | 3C 5C | 4C 6C  | 4C 6C  |
        | 3 | 3C 6C | 4C 7C  | 5C 8C  |
        | 4 | 3C 7C | 4C 8C  | 6C 10C |

    @CE-07
    Scenario Outline: After the deal to <n>, the next card is turned up
      Given I have typed "start-game <n> clubs false"
      Then the discard is <card>

      Examples:
        | n | card |
        | 2 | 7C   |
        | 3 | 9C   |
        | 4 | JC   |

    @CE-07
    Scenario: Even an eight can open the discard pile
      Given a deck "eight" of 3C 4C 5C 6C 8H 9C
      And I have typed "start-game 2 eight false"
      Then the discard is 8H

    @CE-06
    Scenario Outline: What <n> players leave is the draw deck
      Given I have typed "start-game <n> clubs false"
      Then the stock is, from the top, <rest>

      Examples:
        | n | rest                  |
        | 2 | 8C 9C 10C JC QC KC 3D |
        | 3 | 10C JC QC KC 3D       |
        | 4 | QC KC 3D              |

    @CE-02
    Scenario: The standard deck is ace to king of hearts, diamonds, clubs and spades
      Given I have typed "start-game 2 standardDeck false"
      Then player 1's hand is AH 3H
      And player 2's hand is 2H 4H
      And the discard is 5H
      And the stock is, from the top, 6H..KH AD..KD AC..KC AS..KS

    @CE-02
    Scenario: The test deck holds the same 52 cards
      Given I have typed "start-game 3 testDeck false"
      Then player 1's hand is QH 9D
      And player 2's hand is 7H 8S
      And player 3's hand is JC 4C
      And the discard is JD
      And the stock is, in any order, AH..6H 8H..JH KH AD..8D 10D QD KD AC..3C 5C..10C QC KC AS..7S 9S..KS

    @CE-03
    Scenario: A rule file can add a short deck
      Given the house rule "short-deck.yaml"
      And I have typed "start-game 2 short false"
      Then the command is accepted
      And the stock has 7 cards

    @CE-21
    Scenario: With no deck named, the standard deck is the one dealt
      Given a deck "standardDeck" of 3C 3C 3C 3C 3C 3C
      And I have typed "start-game 2"
      Then player 1's hand is 3C 3C
      And the stock is 3C

    Scenario Outline: <command> shuffles
      Given I have typed "<command>"
      Then the stock has 47 cards
      And the top of the stock is not 6H..KH

      @CE-21
      Examples: No deck named
        | command      |
        | start-game 2 |

      @CE-23
      Examples: Shuffle true
        | command                        |
        | start-game 2 standardDeck true |

    @CE-43 @extension
    Scenario Outline: <n> players need <needed> cards
      Given a deck "enough" of <cards> KD
      And a deck "thin" of <cards>
      And "start-game <n>" is a legal move
      When I type "start-game <n> thin false"
      Then the command is refused
      And the reply mentions "has <has> cards"
      And the reply mentions "need <needed>"
      And nothing has changed
      When I type "start-game <n> enough false"
      Then the command is accepted

      Examples:
        | n | cards  | has | needed |
        | 2 | 3D..6D | 4   | 5      |
        | 3 | 2D..7D | 6   | 7      |
        | 4 | 2D..9D | 8   | 9      |

    @CE-43 @extension
    Scenario: An unknown deck is answered with the known ones
      When I type "start-game 2 magicDeck false"
      Then the command is refused
      And the reply mentions "standardDeck, testDeck"
      And nothing has changed
