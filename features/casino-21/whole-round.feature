@C21-34
Feature: A whole round

  Scenario: A client plays two players against the house: one wins and one ties
    Given the game "casino-21"
    And an engine that deals QH AD 10S 2C 5H 3S KD JC 6D 8S 4H 4D
    And the client adds the logging callback
    When the client adds player 1, "Lucky Lou", with 300 points
    And the client adds player 2, "Even Eve", with 80 points
    And the client bets 120 for player 1
    And the client deals to player 1
    And the client bets 80 for player 2
    And the client deals to player 2
    And the client deals to the house
    Then the log reads:
      """
      DEBUG Card Dealt to Lucky Lou .. Suit: HEARTS, Value: QUEEN, Score: 10
      DEBUG Card Dealt to Lucky Lou .. Suit: DIAMONDS, Value: ACE, Score: 1
      DEBUG Card Dealt to Lucky Lou .. Suit: SPADES, Value: TEN, Score: 10
      DEBUG Card Dealt to Lucky Lou .. Suit: CLUBS, Value: TWO, Score: 2 ... YOU BUSTED!
      INFO Lucky Lou, final result=21
      DEBUG Card Dealt to Even Eve .. Suit: HEARTS, Value: FIVE, Score: 5
      DEBUG Card Dealt to Even Eve .. Suit: SPADES, Value: THREE, Score: 3
      DEBUG Card Dealt to Even Eve .. Suit: DIAMONDS, Value: KING, Score: 10
      DEBUG Card Dealt to Even Eve .. Suit: CLUBS, Value: JACK, Score: 10 ... YOU BUSTED!
      INFO Even Eve, final result=18
      DEBUG Card Dealt to House .. Suit: DIAMONDS, Value: SIX, Score: 6
      DEBUG Card Dealt to House .. Suit: SPADES, Value: EIGHT, Score: 8
      DEBUG Card Dealt to House .. Suit: HEARTS, Value: FOUR, Score: 4
      DEBUG Card Dealt to House .. Suit: DIAMONDS, Value: FOUR, Score: 4 ... HOUSE BUSTED!
      INFO House, final result=18
      INFO Final Player Results
      INFO Player: id=1, name=Lucky Lou, points=420
      INFO Player: id=2, name=Even Eve, points=80
      """
