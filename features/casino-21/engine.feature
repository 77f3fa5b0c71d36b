Feature: The Python engine and its callbacks

  Background:
    Given the game "casino-21"
    And the option "bust_level" is 21
    And an engine that deals 9H 7D 6S 10C 8H 4C
    And the client adds player 1, "Ann", with 1000 points

  @C21-20
  Scenario: A player whose id is taken replaces the other
    When the client adds player 1, "Bob", with 500 points
    And the client lists the players
    Then the engine answers:
      """
      Player: id=1, name=Bob, points=500
      """

  @C21-21
  Scenario: A player is found by id
    When the client looks up player 1
    Then the engine answers "Player: id=1, name=Ann, points=1000"
    When the client looks up player 2
    Then the engine answers "None"

  @C21-22
  Scenario: Removing says whether the player was there
    When the client removes player 1
    Then the engine answers "True"
    When the client removes player 1
    Then the engine answers "False"
    When the client looks up player 1
    Then the engine answers "None"

  @C21-23
  Scenario: The list of players is in joining order, and is the client's own
    Given the client adds player 0, "Bob", with 500 points
    When the client lists the players
    And the client empties that list
    And the client lists the players
    Then the engine answers:
      """
      Player: id=1, name=Ann, points=1000
      Player: id=0, name=Bob, points=500
      """

  @C21-14
  Scenario: The engine says whether it takes a bet
    When the client bets 0 for player 1
    Then the engine answers "True"
    When the client bets 1001 for player 1
    Then the engine answers "False"
    And the client sees player 1 as "Ann, points 1000, bet 0, result None"

  @C21-05
  Scenario: The engine refuses to deal without a bet
    Given the client adds the callback "A"
    When the client deals to player 1
    Then the engine answers "Refused: Ann has no bet. Use place-bet first."
    And the callback "A" has heard nothing

  @C21-24
  Scenario: A spare deck leaves the game's cards alone
    Given the client bets 100 for player 1
    When the client asks for a shuffled deck
    Then the engine answers with 52 different cards, in no order
    When the client deals to player 1
    Then the client sees player 1 as "Ann, points 1000, bet 100, result 16"

  @C21-25
  Scenario: Every callback hears every event, until it is removed
    Given the client adds the callback "A"
    And the client adds the callback "B"
    And the client adds the callback "C"
    When the client removes the callback "B"
    Then the engine answers "True"
    When the client removes the callback "B"
    Then the engine answers "False"
    When the client deals to the house
    Then the callback "B" has heard nothing
    And the callback "A" has heard:
      """
      next_house_card, NINE of HEARTS
      next_house_card, SEVEN of DIAMONDS
      house_bust_card, SIX of SPADES
      house_result, 16
      """
    And the callback "C" has heard:
      """
      next_house_card, NINE of HEARTS
      next_house_card, SEVEN of DIAMONDS
      house_bust_card, SIX of SPADES
      house_result, 16
      """

  Rule: Ann has bet 100

    Background:
      Given the client bets 100 for player 1

    @C21-26
    Scenario: A player's hand is cards, a bust card and a result
      Given the client adds the callback "A"
      When the client deals to player 1
      Then the callback "A" has heard:
        """
        next_card, Ann, NINE of HEARTS
        next_card, Ann, SEVEN of DIAMONDS
        bust_card, Ann, SIX of SPADES
        result, Ann, 16
        """

    @C21-27
    Scenario: The house's hand is the same, and the bets are settled by its result
      Given the client deals to player 1
      And the client adds the callback "A"
      When the client deals to the house
      Then the callback "A" has heard:
        """
        next_house_card, TEN of CLUBS
        next_house_card, EIGHT of HEARTS
        house_bust_card, FOUR of CLUBS
        house_result, 18
        """
      And the callback "A" last saw these players:
        """
        Player: id=1, name=Ann, points=900
        """

    @C21-28
    Scenario Outline: Dealing to <whom> can pause between cards
      Given the client adds the callback "A"
      When the client deals to <whom>, pausing 5 ms
      Then the callback "A" got its cards at least 5 ms apart

      Examples:
        | whom      |
        | player 1  |
        | the house |

    @C21-29
    Scenario: The engine is silent, even when it refuses
      When the client bets 5000 for player 1
      And the client deals to player 1
      And the client deals to player 1
      And the client deals to the house
      Then the engine has printed and logged nothing

    @C21-30
    Scenario: With no callback, the round costs Ann her bet
      When the client deals to player 1
      And the client deals to the house
      Then the client sees player 1 as "Ann, points 900, bet None, result 16"

    @C21-30
    Scenario: With callbacks, it costs her the same
      Given the client adds the logging callback
      And the client adds the callback "A"
      When the client deals to player 1
      And the client deals to the house
      Then the client sees player 1 as "Ann, points 900, bet None, result 16"

    @C21-31
    Scenario: The logging callback has cards at DEBUG and results at INFO
      Given the client adds the logging callback
      When the client deals to player 1
      And the client deals to the house
      Then the log reads:
        """
        DEBUG Card Dealt to Ann .. Suit: HEARTS, Value: NINE, Score: 9
        DEBUG Card Dealt to Ann .. Suit: DIAMONDS, Value: SEVEN, Score: 7
        DEBUG Card Dealt to Ann .. Suit: SPADES, Value: SIX, Score: 6 ... YOU BUSTED!
        INFO Ann, final result=16
        DEBUG Card Dealt to House .. Suit: CLUBS, Value: TEN, Score: 10
        DEBUG Card Dealt to House .. Suit: HEARTS, Value: EIGHT, Score: 8
        DEBUG Card Dealt to House .. Suit: CLUBS, Value: FOUR, Score: 4 ... HOUSE BUSTED!
        INFO House, final result=18
        INFO Final Player Results
        INFO Player: id=1, name=Ann, points=900
        """

    @C21-32
    Scenario: A player is kept current, and can be renamed
      Then the client sees player 1 as "Ann, points 1000, bet 100, result None"
      When the client renames player 1 to "Zoë"
      And the client deals to player 1
      Then the client sees player 1 as "Zoë, points 1000, bet 100, result 16"
      When the client looks up player 1
      Then the engine answers "Player: id=1, name=Zoë, points=1000"

    @C21-33
    Scenario: A card prints its suit, value and score, and is known by the first two
      Given the client adds the callback "A"
      When the client deals to player 1
      Then the callback "A" first got a card that prints as "Suit: HEARTS, Value: NINE, Score: 9"
      And the callback "A" first got a card equal to the NINE of HEARTS
