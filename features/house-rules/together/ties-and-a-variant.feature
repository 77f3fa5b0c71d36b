Feature: The house wins ties in a variant where a lead of one is no win

  Scenario: A result that neither wins nor ties keeps the bet
    Given the game "win-by-two.yaml"
    And the house rule "house-wins-ties"
    And a deck "stacked" of 10H 9H KC 10S 8S KD
    And I have typed "use-deck stacked false"
    And I have typed "add-player 1 Ann 1000"
    And I have typed "place-bet 1 100"
    And I have typed "deal-player 1"
    When I type "deal-house"
    Then player 1's points are 1000
