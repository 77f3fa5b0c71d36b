Feature: The careful bot
  It sits at seat 3, opposite player 1.

  Background:
    Given the game "spades"
    And player 3 is played by the bot "careful"
    And 4 players
    And the dealer is player 4
    And the trump is S

  @SP-12
  Scenario Outline: It bids nil only on a safe hand, and never beside its partner's
    Given player 3's hand is <hand>
    And play resumes from the phase "bidding"
    When I type:
      | bid <partner> | bid 4 |
    Then player 3's bid is <bid>

    Examples:
      | hand                    | partner | bid |
      | 2S 2H..5H 2D..5D 2C..5C | 3       | 0   |
      | 2S 2H..5H 2D..5D 2C..5C | 0       | 1   |
      | QS 2H..5H 2D..5D 2C..5C | 3       | 1   |
      | 10H JH QH 2D..6D 2C..6C | 3       | 1   |

  @SP-13
  Scenario Outline: It takes a trick from its partner's nil as cheaply as it can
    Given player 1's bid is 0
    And player 2's bid is 5
    And player 3's bid is 3
    And player 4's bid is 4
    And player 1's hand is 8D 2C 3C
    And player 2's hand is 5D 4C 5C
    And player 3's hand is <hand>
    And player 4's hand is 6D 6C 7C
    And play resumes from the phase "turn"
    When I type:
      | play-card 8D | play-card 5D |
    Then the reply includes "Player 3 plays <card>."

    Examples:
      | hand      | card |
      | 2D 9D KD  | 9D   |
      | 2H 3S 10S | 3S   |

  @SP-13
  Scenario: It plays high when its partner, who bid nil, has yet to play
    Given player 1's bid is 0
    And player 2's bid is 5
    And player 3's bid is 3
    And player 4's bid is 4
    And player 2's hand is 5D 4C 5C
    And player 3's hand is 2D 6D KD
    And player 4's hand is 3D 6C 7C
    And it is player 2's turn
    And play resumes from the phase "turn"
    When I type "play-card 5D"
    Then the reply includes "Player 3 plays KD."

  @SP-14
  Scenario Outline: It ducks under a rival's nil, and once both sides have their contracts
    Given player 1's bid is 3
    And player 2's bid is <rival>
    And player 3's bid is 2
    And player 4's bid is 3
    And player 1's tricks is <taken>
    And player 4's tricks is 5
    And player 2's hand is 7D 4C 5C
    And player 3's hand is 2D 6D KD
    And player 4's hand is 3D 6C 7C
    And it is player 2's turn
    And play resumes from the phase "turn"
    When I type "play-card 7D"
    Then the reply includes "Player 3 plays <card>."

    Examples:
      | rival | taken | card |
      | 0     | 4     | 6D   |
      | 2     | 5     | 6D   |
      | 2     | 4     | KD   |
      | 3     | 5     | KD   |
