Feature: Mistakes at the console

  Background:
    Given the game "crazy-eights"

  @CE-41 @extension
  Scenario Outline: <command> needs a game
    When I type "<command>"
    Then the command is refused
    And the reply is "No game is on. Begin one with start-game N."

    Examples:
      | command      |
      | play-card 4S |
      | draw-card    |

  @CE-42 @extension
  Scenario Outline: <command> gets the usage
    When I type "<command>"
    Then the reply mentions "start-game N [DECK SHUFFLE]"
    And nothing has changed

    Examples:
      | command                         |
      | start-game                      |
      | start-game two                  |
      | start-game 2.5                  |
      | start-game 2 testDeck           |
      | start-game 2 testDeck maybe     |
      | start-game 2 testDeck false now |

  @CE-44 @extension
  Scenario: Letter case does not matter in a deck's name or a flag
    When I type "START-GAME 3 testdeck FALSE"
    Then the command is accepted
    And player 1's hand includes QH

  Rule: During a game

    Background:
      Given 2 players
      And player 1's hand is 10H 9D 3C
      And player 2's hand is 4H 6S
      And the stock is KS
      And the discard is 5H
      And play resumes from the phase "choosing"

    @CE-40
    Scenario: An unknown command is named by its first word, and the status follows
      When I type "pay-card 10H"
      Then the reply begins with:
        """
        Unknown command pay-card
        Player 1, your turn.
        Your cards are 10H 9D 3C
        The top discard is 5H
        """
      And nothing has changed

    @CE-42 @extension
    Scenario Outline: <command> gets the usage, and the status
      When I type "<command>"
      Then the reply mentions "Usage: <usage>"
      And the reply mentions "10H 9D 3C"
      And nothing has changed

      Examples:
        | command          | usage          |
        | play-card        | play-card CARD |
        | play-card 10H 9D | play-card CARD |
        | draw-card 2      | draw-card      |

    @CE-44 @extension
    Scenario Outline: The ten of hearts is played with <habit>
      Given "play-card 10H" is a legal move
      When I type, with escapes, "<line>"
      Then the command is accepted
      And the top of the discard is 10H

      Examples:
        | habit             | line                   |
        | any letter case   | Play-Card 10h          |
        | extra spaces      | \u0020play-card   10H  |
        | tabs              | \tplay-card\t10H\t     |
        | a CRLF line end   | play-card 10H\r        |
        | a byte-order mark | \ufeffplay-card 10H    |
        | T for ten         | play-card TH           |
        | a suit symbol     | play-card 10♥          |

    @CE-44 @extension
    Scenario: A blank line gets no reply
      When I type "  "
      Then there is no reply
      And nothing has changed
