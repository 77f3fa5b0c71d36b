Feature: Winning, playing again and leaving

  Background:
    Given the game "crazy-eights"

  @CE-01
  Scenario Outline: Player <n> of <n> wins by playing their last card, <card>
    Given <n> players
    And player 1's hand is 9H 3C
    And player <n>'s hand is <card>
    And the stock is KS
    And the discard is 5H
    And it is player <n>'s turn
    And play resumes from the phase "choosing"
    And "play-card <card>" is a legal move
    When I type "play-card <card>"
    Then player <n> has won
    And the phase is "won"

    Examples:
      | n | card |
      | 2 | KH   |
      | 3 | 6H   |
      | 4 | 10H  |

  @CE-01
  Scenario: One card left is not yet a win
    Given 2 players
    And player 1's hand is 9H 3C
    And player 2's hand is 4H
    And the discard is 5H
    And play resumes from the phase "choosing"
    And "play-card 9H" is a legal move
    When I type "play-card 9H"
    Then nobody has won
    And the game is not over

  @CE-30
  Scenario: A person sees the card that a bot wins with
    Given player 2 is played by the bot "eager"
    And 2 players
    And player 1's hand is 5C 9D
    And player 2's hand is KC
    And the discard is 4C
    And play resumes from the phase "choosing"
    And I have typed "play-card 5C"
    And the reply does not mention "draws"
    Then the reply includes "Card KC played."

  Rule: The last card ends the game, but not the program

    Background:
      Given 3 players
      And player 1's hand is 9H 3C
      And player 2's hand is KH
      And player 3's hand is 4S
      And the stock is KS
      And the discard is 6C 5H
      And it is player 2's turn
      And play resumes from the phase "choosing"

    @CE-34
    Scenario: The win is one line
      Given "play-card KH" is a legal move
      When I type "play-card KH"
      Then the reply is "Player 2 wins!"

    @CE-35
    Scenario: The next game inherits nothing
      Given I have typed "play-card KH"
      And the passed_over is 1
      When I type "start-game 4 standardDeck false"
      Then the command is accepted
      And 4 players are seated
      And it is player 1's turn
      And nobody has won
      And the discard has 1 card
      And the passed_over is 0
      And player 3's hand does not include 4S

    @CE-41 @extension
    Scenario Outline: <command> is refused after a win
      Given I have typed "play-card KH"
      When I type "<command>"
      Then the reply is "No game is on. Begin one with start-game N."
      And nothing has changed

      Examples:
        | command      |
        | play-card 4S |
        | draw-card    |

    @CE-19 @CE-36
    Scenario: exit works during a game
      When I type "exit"
      Then there is no reply
      And the program has ended with status 0

    @CE-19 @CE-36
    Scenario: exit works after a game
      Given I have typed "play-card KH"
      When I type "exit"
      Then there is no reply
      And the program has ended with status 0

  Rule: The real program ends cleanly

    Background:
      Given the console runs as a separate program

    @CE-36
    Scenario: exit ends it in silence
      When I type "exit"
      Then there is no reply
      And the program has ended with status 0

    @CE-45 @extension
    Scenario: So does the end of input, even during a game
      Given I have typed "start-game 2"
      When the input ends
      Then there is no reply
      And the program has ended with status 0
