@portable
Feature: Starting a game, as any program shows it
  The scenarios in this folder use only commands, the two named decks, and replies whose words are fixed.
  A check under Given is a premise: where it does not hold, another requirement is at fault.
  Only those of CE-13 come to the last three cards of the draw deck, and none draws every card.

  Background:
    Given the game "crazy-eights"

  @CE-04
  Scenario Outline: <command> opens no game
    When I type "<command>"
    Then the reply is "Incorrect number of players, must be between 2 and 4."

    Examples:
      | command                     |
      | start-game 0                |
      | start-game 1                |
      | start-game 5                |
      | start-game 5 testDeck false |

  @CE-04 @CE-14
  Scenario Outline: start-game <n> opens a game
    Given I have typed "start-game <n>"
    Then the reply includes a line like "Your cards are *"

    Examples:
      | n |
      | 2 |
      | 3 |
      | 4 |

  @CE-15
  Scenario Outline: start-game 2 <deck> <shuffle> opens a game
    Given I have typed "start-game 2 <deck> <shuffle>"
    Then the reply includes a line like "Your cards are *"

    Examples:
      | deck         | shuffle |
      | testDeck     | false   |
      | testDeck     | true    |
      | standardDeck | false   |

  @CE-20 @CE-38
  Scenario Outline: <command> announces the deal, and Player 1's turn
    Given I have typed "<command>"
    Then the reply looks like:
      """
      Cards dealt.
      Player 1, your turn.
      Your cards are *
      The top discard is *
      """

    Examples:
      | command                         |
      | start-game 2                    |
      | start-game 4                    |
      | start-game 2 testDeck false     |
      | start-game 3 standardDeck false |

  Scenario Outline: A shuffled deal is in no listed order, nor its reverse
    Given I have typed "<command>"
    And the reply includes a line like "Your cards are *"
    Then the reply does not mention "AH 3H 5H 7H 9H"
    And the reply does not mention "KS JS 9S 7S 5S"
    And the reply does not mention "QH JC 8S JD 10D"
    And the reply does not mention "7C 5D JH AC KS"

    @CE-21
    Examples: No deck named
      | command      |
      | start-game 2 |

    @CE-23
    Examples: Shuffle true
      | command                        |
      | start-game 2 testDeck true     |
      | start-game 2 standardDeck true |

  @CE-22 @CE-24
  Scenario Outline: Unshuffled, <deck> is dealt from its first card
    Given I have typed "start-game 2 <deck> false"
    Then the reply includes a line like "Your cards are <first card> *"

    Examples:
      | deck         | first card |
      | testDeck     | QH         |
      | standardDeck | AH         |

  @CE-05
  Scenario Outline: The first of <n> players sees seven cards and the discard
    Given I have typed "start-game <n> testDeck false"
    And the reply includes a line like "Your cards are *"
    Then the reply shows 8 different cards

    Examples:
      | n |
      | 2 |
      | 3 |
      | 4 |

  @CE-07
  Scenario Outline: After the deal of <deck> to <n>, the next card is <card>
    Given I have typed "start-game <n> <deck> false"
    And the reply shows 8 different cards
    Then the reply includes "The top discard is <card>"

    Examples:
      | n | deck         | card |
      | 2 | testDeck     | KC   |
      | 3 | testDeck     | 7S   |
      | 4 | standardDeck | 3C   |

  @CE-25
  Scenario Outline: Of <n> players, the first gets one card in <n>
    Given I have typed "start-game <n> testDeck false"
    And the reply shows 8 different cards
    Then the reply includes "Your cards are <hand>"

    Examples:
      | n | hand                  |
      | 2 | QH JC 8S JD 10D 5H 3D |
      | 3 | QH 9D JD 4S 3D KD 6S  |
      | 4 | QH 8S 10D 3D 2S 5C AS |

  @CE-05 @CE-25
  Scenario: The other seats get their seven cards in turn
    Given I have typed "start-game 4 testDeck false"
    And the reply includes "Your cards are QH 8S 10D 3D 2S 5C AS"
    And I have typed "play-card 3D"
    And the reply includes "Player 2, your turn."
    Then the reply includes "Your cards are 7H 4C 4S AD 3C 7S KH"
    Given I have typed "play-card 3C"
    And the reply includes "Player 3, your turn."
    Then the reply includes "Your cards are JC JD 5H KC 6S 6D 10H"
    Given I have typed "play-card KC"
    And the reply includes "Player 4, your turn."
    Then the reply includes "Your cards are 9D AH QC KD QD 3S 6C"

  @CE-06
  Scenario: The rest of the deck is drawn in its listed order
    Given I have typed "start-game 4 testDeck false"
    And I have typed "draw-card"
    And the reply includes a line like "Your cards are QH 8S 10D 3D 2S 5C AS *"
    And the reply includes "Player 1, your turn."
    And I have typed "draw-card" 18 times
    When I type "draw-card"
    Then the reply mentions "AS QS 8C 8D 2C 9H 6H 4H 2H 7D 8H 10C JS 5S 9C KS 3H AC 9S JH 4D"

  @CE-02
  Scenario: The standard deck goes on through the diamonds, clubs and spades
    Given I have typed "start-game 2 standardDeck false"
    And I have typed "draw-card"
    And the reply includes "Your cards are AH 3H 5H 7H 9H JH KH 3D"
    And I have typed "draw-card" 32 times
    When I type "draw-card"
    Then the reply mentions "3D 4D 5D 6D 7D 8D 9D 10D JD QD KD AC 2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC"
    And the reply mentions "KC AS 2S 3S 4S 5S 6S 7S 8S 9S 10S"

  @CE-02
  Scenario: Drawing nearly the whole of the usual deck shows no card twice
    Given I have typed "start-game 2"
    And the reply shows 8 different cards
    And I have typed "draw-card" 32 times
    And the reply includes a line like "Card * was drawn."
    And the reply includes "Player 1, your turn."
    And I have typed "draw-card"
    And the reply includes "Player 1, your turn."
    When I type "draw-card"
    Then the reply shows 42 different cards
