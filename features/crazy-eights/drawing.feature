Feature: Drawing a card

  Background:
    Given the game "crazy-eights"

  @CE-18
  Scenario: A player with nothing to play can draw
    Given 2 players
    And player 1's hand is 9D
    And the stock is KS
    And the discard is 5H
    And play resumes from the phase "choosing"
    When I type "draw-card"
    Then the command is accepted

  @CE-33
  Scenario: The top of the draw deck joins the end of the hand
    Given 2 players
    And player 1's hand is 9D 3C
    And the stock is, from the top, 4H KS
    And the discard is 10C 5H
    And play resumes from the phase "choosing"
    When I type "draw-card"
    Then the reply begins with "Card 4H was drawn."
    And player 1's hand is 9D 3C 4H
    And the stock is KS

  @CE-12
  Scenario: A stuck player draws until a card fits, and then plays it
    Given 2 players
    And player 1's hand is 9D
    And player 2's hand is 6H
    And the stock is, from the top, KS 3C 4H 6D
    And the discard is 5H
    And play resumes from the phase "choosing"
    When I type "draw-card" 2 times
    Then it is player 1's turn
    And the phase is "awaiting-draw"
    When player 1 types "draw-card"
    Then the phase is "turn"
    When player 1 types "play-card 4H"
    Then player 1's hand is 9D KS 3C

  @CE-39
  Scenario: A player who could play may draw
    Given 2 players
    And player 1's hand is 9H
    And the stock is KS
    And the discard is 5H
    And play resumes from the phase "choosing"
    When I type "draw-card"
    Then the command is accepted
    And player 1's hand is 9H KS

  @CE-39
  Scenario: An option allows drawing only when stuck
    Given the option "draw_only_when_stuck" is true
    And 2 players
    And player 1's hand is 9D
    And the stock is KS
    And the discard is 5H
    And play resumes from the phase "choosing"
    Then "draw-card" is a legal move
    Given player 1's hand is 9D 4H 5C
    And play resumes from the phase "choosing"
    When I type "draw-card"
    Then the command is refused
    And the reply mentions "only when you cannot play"
    And nothing has changed

  @CE-13
  Scenario: The discards under the top one are shuffled into a new draw deck
    Given 2 players
    And player 1's hand is 9D
    And the discard is AS..KS 5H
    And play resumes from the phase "choosing"
    When I type "draw-card"
    Then the discard is 5H
    And the stock has 12 cards
    And player 1's hand has 2 cards
    And the top of the stock is not QS JS 10S 9S 8S 7S
    And the top of the stock is not 2S..7S

  @CE-13
  Scenario: The discards stay where they are until a draw finds nothing
    Given 2 players
    And player 1's hand is 9D
    And the stock is KS
    And the discard is 3C 5H
    And play resumes from the phase "choosing"
    When I type "draw-card"
    Then the discard is 3C 5H
    And the stock is empty

  @CE-13
  Scenario: One card under the top discard is enough
    Given 2 players
    And player 1's hand is 9D
    And the discard is 3C 5H
    And play resumes from the phase "choosing"
    When I type "draw-card"
    Then player 1's hand is 9D 3C
    And the discard is 5H

  @CE-46 @extension
  Scenario: With nothing to draw, a player who can play must
    Given the option "draw_only_when_stuck" is false
    And 2 players
    And player 1's hand is 9H 3C
    And the discard is 5H
    And play resumes from the phase "choosing"
    When I type "draw-card"
    Then the command is refused
    And the reply mentions "nothing left to draw"
    And nothing has changed

  @CE-46 @extension
  Scenario: Players who can neither play nor draw are passed over
    Given 3 players
    And player 1's hand is 9D
    And player 2's hand is 4S
    And player 3's hand is KH 3C
    And the stock is 6C
    And the discard is 5H
    And play resumes from the phase "choosing"
    When I type "draw-card"
    Then the reply includes:
      """
      Player 1 can neither play nor draw, and is passed over.
      Player 2 can neither play nor draw, and is passed over.
      """
    And it is player 3's turn

  @CE-46 @extension
  Scenario Outline: When none of <n> players can move, the game is blocked
    Given <n> players
    And player 1's hand is 9D
    And player 2's hand is 4S
    And player <n>'s hand is 3C
    And the discard is 5H
    And play resumes from the phase "choosing"
    Then the reply ends with:
      """
      Player <n> can neither play nor draw, and is passed over.
      Nobody can move. The game is blocked, with no winner.
      """
    And the phase is "blocked"
    And nobody has won
    When I type "start-game 3"
    Then the command is accepted

    Examples:
      | n |
      | 2 |
      | 3 |
      | 4 |

  @CE-46 @extension
  Scenario: Being passed over before a card was played does not count towards a block
    Given 2 players
    And player 1's hand is 9D
    And player 2's hand is KH 3C
    And the discard is 5H
    And play resumes from the phase "choosing"
    Then the passed_over is 1
    When player 2 types "play-card KH"
    Then the passed_over is 0
    And the game is not over
