Feature: Playing a card

  Background:
    Given the game "crazy-eights"
    And 2 players
    And player 2's hand is 6S 4H 9C
    And the stock is, from the top, KS 3H 10H
    And the discard is 10C 5H

  @CE-17
  Scenario: A turn offers play-card
    Given player 1's hand is 5C 9H 8S
    And play resumes from the phase "choosing"
    When I type "moves"
    Then the reply includes a line like "play-card *"

  @CE-08
  Scenario: A card of the same rank fits
    Given player 1's hand is 5C 9D
    And play resumes from the phase "choosing"
    Then the phase is "turn"
    When I type "play-card 5C"
    Then the command is accepted

  @CE-09
  Scenario Outline: A card of the same suit fits: <card> on <top>
    Given player 1's hand is <card> 9D
    And the discard is <top>
    And play resumes from the phase "choosing"
    When I type "play-card <card>"
    Then the command is accepted

    Examples:
      | card | top |
      | KH   | 5H  |
      | 3D   | 5D  |
      | 10C  | 5C  |
      | 4S   | 5S  |

  @CE-09
  Scenario: A two that has just been played is followed like any other card
    Given player 1's hand is 2H 9D
    And play resumes from the phase "choosing"
    And I have typed "play-card 2H"
    And the reply includes "Player 2, your turn."
    Then "play-card 4H" is a legal move

  @CE-10
  Scenario Outline: <eight> fits though it matches nothing
    Given player 1's hand is <eight> 9D
    And play resumes from the phase "choosing"
    When I type "play-card <eight>"
    Then the command is accepted

    Examples:
      | eight |
      | 8D    |
      | 8C    |
      | 8S    |

  @CE-10
  Scenario: An eight fits even as the last card
    Given player 1's hand is 8S
    And the stock is AD..KD AC..9C
    And play resumes from the phase "choosing"
    Then "play-card 8S" is a legal move

  @CE-11
  Scenario: After an eight, its own suit is followed, and nobody names one
    Given player 1's hand is 8S 9D
    And the discard is 5S
    And play resumes from the phase "choosing"
    And "play-card 8S" is a legal move
    When I type "play-card 8S"
    Then it is player 2's turn
    And "play-card 6S" is a legal move
    But "play-card 4H" is not a legal move

  @CE-11
  Scenario: The suit under an eight no longer counts
    Given player 1's hand is 4H 6S
    And the discard is 5H 8S
    And play resumes from the phase "choosing"
    Then "play-card 6S" is a legal move
    But "play-card 4H" is not a legal move

  @CE-28
  Scenario Outline: <card> matches nothing, and does not fit
    Given player 1's hand is <card> 3H
    And the discard is <top>
    And play resumes from the phase "choosing"
    When I type "play-card <card>"
    Then the command is refused

    Examples:
      | card | top |
      | AD   | 5H  |
      | 2C   | 5H  |
      | 3S   | 5H  |
      | 4D   | 5H  |
      | 5C   | 6H  |
      | 6S   | 5H  |
      | 7D   | 5H  |
      | 9C   | 5H  |
      | 10S  | 5H  |
      | JD   | 5H  |
      | QC   | 5H  |
      | KS   | 5H  |

  @CE-28
  Scenario: Only the top discard is matched
    Given player 1's hand is 10D 4C 3H
    And play resumes from the phase "choosing"
    Then "play-card 10D" is not a legal move
    And "play-card 4C" is not a legal move

  @CE-29
  Scenario Outline: A misfit is turned away in the phase <phase>
    Given player 1's hand is <hand>
    And play resumes from the phase "choosing"
    Then the phase is "<phase>"
    When I type "play-card 9D"
    Then the reply begins with "Card was not valid for play. Please try again."
    And the reply includes "Player 1, your turn."
    And nothing has changed

    Examples:
      | hand     | phase         |
      | 9D KH 5C | turn          |
      | 9D KC    | awaiting-draw |

  @CE-26
  Scenario Outline: A card that would fit cannot be taken from <place>
    Given player 1's hand is 9H 9D
    And play resumes from the phase "choosing"
    When I type "play-card <card>"
    Then the command is refused
    And nothing has changed

    Examples:
      | card | place            |
      | 4H   | another's hand   |
      | 3H   | the draw deck    |
      | 5H   | the discard pile |

  @CE-27
  Scenario Outline: <text> is not in the hand
    Given player 1's hand is JC 9H
    And play resumes from the phase "choosing"
    When I type "play-card <text>"
    Then the reply begins with "Card was not valid for play. Please try again."
    And nothing has changed

    Examples:
      | text  |
      | KH    |
      | H     |
      | CJ    |
      | AAAAA |

  @CE-30
  Scenario: The card leaves the hand and tops the discards
    Given player 1's hand is 9D KH 3C
    And play resumes from the phase "choosing"
    And "play-card KH" is a legal move
    When I type "play-card KH"
    Then the reply begins with "Card KH played."
    And player 1's hand is 9D 3C
    And the discard is 10C 5H KH

  @CE-31
  Scenario Outline: Playing <card> hands the turn on, and does nothing more
    Given 3 players
    And player 1's hand is <card> 9D
    And player 2's hand is 4H 6S
    And player 3's hand is 6H 4S
    And the stock is 3C 4C 5C
    And the discard is 5H
    And play resumes from the phase "choosing"
    And "play-card <card>" is a legal move
    When I type "play-card <card>"
    Then it is player 2's turn
    And player 2's hand is 4H 6S

    Examples:
      | card |
      | AH   |
      | 2H   |
      | 3H   |
      | 4H   |
      | 7H   |
      | 9H   |
      | 10H  |
      | JH   |
      | QH   |
      | KH   |

  @CE-32
  Scenario Outline: With <n> players, player <next> follows player <mover>
    Given <n> players
    And player <mover>'s hand is KH 9D
    And player <next>'s hand is 4H 6S
    And the discard is 5H
    And it is player <mover>'s turn
    And play resumes from the phase "choosing"
    And "play-card KH" is a legal move
    When I type "play-card KH"
    Then it is player <next>'s turn

    Examples:
      | n | mover | next |
      | 2 | 1     | 2    |
      | 2 | 2     | 1    |
      | 3 | 1     | 2    |
      | 3 | 2     | 3    |
      | 3 | 3     | 1    |
      | 4 | 1     | 2    |
      | 4 | 2     | 3    |
      | 4 | 3     | 4    |
      | 4 | 4     | 1    |
