Feature: The careful bot

  Background:
    Given the game "oh-hell"
    And player 3 is played by the bot "careful"

  @OH-07
  Scenario: Barred as dealer from bidding its one sure trick, it bids more and not less
    Given 5 players
    And the dealer is player 3
    And the hands_played is 3
    And the trump is C
    And player 3's hand is AC 2H 5D 8S
    And it is player 4's turn
    And play resumes from the phase "bidding"
    When I type:
      | bid 2 | bid 1 | bid 0 | bid 0 |
    Then the reply includes "Player 3 bids 2."

  @OH-07
  Scenario: It bids its top trumps at a full table too
    Given 7 players
    And the dealer is player 7
    And the hands_played is 3
    And the trump is C
    And player 3's hand is AC KC QC 8S
    And play resumes from the phase "bidding"
    When I type:
      | bid 0 | bid 0 |
    Then player 3's bid is 3
