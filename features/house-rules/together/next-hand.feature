Feature: Scoring to 100, with the other house rules
  A winning card sets off nothing, and the next hand inherits nothing but the scores.

  Background:
    Given the game "crazy-eights"
    And the house rule "score-to-100"
    And the option "hand_size" is 2

  Scenario Outline: A winning card neither changes the score nor reaches into the next hand
    Given the house rule "<rule>"
    And 3 players
    And player 1's hand is <card>
    And player 2's hand is KS
    And player 3's hand is 3S
    And the discard is 5H
    And the stock is, from the top, 3C 4C 5C 6C 9C 10C
    And play resumes from the phase "choosing"
    When I type "play-card <card>"
    Then player 1's score is 13
    And it is player 2's turn
    And play runs forwards
    And player 2's hand has 2 cards
    And "draw-card" is a legal move

    Examples:
      | rule        | card |
      | skip-queen  | QH   |
      | reverse-ace | AH   |
      | draw-two    | 2H   |
      | stack-twos  | 2H   |
      | swap-hands  | 7H   |

  Scenario: A winning wild card calls for no suit
    Given the house rule "choose-suit"
    And 2 players
    And player 1's hand is 8S
    And player 2's hand is KS
    And the discard is 5H
    And the stock is, from the top, 3C 4C 5C 6C
    And play resumes from the phase "choosing"
    When I type "play-card 8S"
    Then player 1's score is 10
    And it is player 2's turn
    And the reply does not mention "suit to follow"

  Scenario: The named suit ends with the hand
    Given the house rule "choose-suit"
    And 2 players
    And player 1's hand is 8S 3C
    And player 2's hand is 4D
    And the discard is 5H
    And the stock is, from the top, 4C 5C 6C 9C
    And play resumes from the phase "choosing"
    When player 1 types "play-card 8S"
    And player 1 types "choose-suit D"
    And player 2 types "play-card 4D"
    Then the reply includes "Cards dealt."
    And the reply does not mention "suit to follow"

  Scenario: The named suit ends with a blocked hand too
    Given the house rule "choose-suit"
    And 2 players
    And player 1's hand is 8S 3C 4C 5C
    And player 2's hand is 6C
    And the discard is 9C
    And play resumes from the phase "choosing"
    When player 1 types "play-card 8S"
    And player 1 types "choose-suit D"
    And player 2 types "draw-card"
    Then the reply begins with "Card 9C was drawn."
    And the reply includes "Nobody can move. The hand is blocked, and nobody scores."
    And the reply does not mention "suit to follow"

  Scenario: A sum that is owed when the hand ends is forgotten
    Given the house rule "stack-twos"
    And 2 players
    And player 1's hand is 2H KS
    And player 2's hand is 2S
    And the discard is 5H
    And the stock is, from the top, 3C 4C 5C 6C
    And play resumes from the phase "choosing"
    When player 1 types "play-card 2H"
    And player 2 types "play-card 2S"
    Then player 2's score is 10
    When player 2 types "draw-card"
    Then player 2's hand has 3 cards
    And it is player 2's turn

  Scenario: The next hand runs forwards, and the lead moves forwards
    Given the house rule "reverse-ace"
    And 3 players
    And player 1's hand is AH KS
    And player 2's hand is KD
    And player 3's hand is 4H
    And the discard is 5H
    And the stock is, from the top, 3C 4C 5C 6C
    And play resumes from the phase "choosing"
    When player 1 types "play-card AH"
    And player 3 types "play-card 4H"
    Then play runs forwards
    And it is player 2's turn

  Scenario: Given cards count against their holder
    Given the house rule "draw-two"
    And 2 players
    And player 1's hand is 2H 4H
    And player 2's hand is KS
    And the discard is 5H
    And the stock is, from the top, 3C 4C 5C 6C
    And play resumes from the phase "choosing"
    When player 1 types "play-card 2H"
    And player 1 types "play-card 4H"
    Then player 1's score is 17

  Scenario: A swap changes the hands, and not the scores
    Given the house rule "swap-hands"
    And 2 players
    And player 1's hand is 7H 4H
    And player 2's hand is KS 3S
    And player 1's score is 30
    And the discard is 5H
    And the stock is, from the top, 3C 4C
    And play resumes from the phase "choosing"
    When player 1 types "play-card 7H"
    And player 1 types "swap-with 2"
    And player 2 types "play-card 4H"
    Then player 1's score is 30
    And player 2's score is 13

  Scenario: A lone wild card that could not be played costs 50
    Given the house rule "no-wild-finish"
    And 2 players
    And player 1's hand is 8H
    And player 2's hand is 4H
    And the discard is 5H
    And play resumes from the phase "choosing"
    And the stock is 3C 4C 5C 6C
    When player 2 types "play-card 4H"
    Then player 2's score is 50
