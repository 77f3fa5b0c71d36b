Feature: The careful bot

  @WH-05
  Scenario Outline: Third to play, it plays high, unless its partner is winning with a high card
    Given the game "whist"
    And player 3 is played by the bot "careful"
    And 4 players
    And the trump is S
    And player 1's hand is <led> 2C 3C
    And player 2's hand is <second> 4C 5C
    And player 3's hand is 2D 9D KD
    And player 4's hand is 10D 6C 7C
    And play resumes from the phase "turn"
    When I type:
      | play-card <led> | play-card <second> |
    Then the reply includes "Player 3 plays <card>."

    Examples:
      | led | second | card |
      | 5D  | 3D     | KD   |
      | 5D  | 7D     | KD   |
      | QD  | 3D     | 2D   |
      | 5D  | AD     | 2D   |
