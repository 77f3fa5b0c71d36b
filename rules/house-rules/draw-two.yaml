about: After a two, the next player is given two cards (fewer if none are left) and misses a turn.
for: crazy-eights

reactions:
  give two cards:
    after: takes_effect(card)
    when: card.rank == 2
    do:
      - next_player()
      - let held = len(hand)
      - while cards_to_draw and len(hand) < held + 2:
          - take_card()
      - say(given_cards(len(hand) - held))
messages:
  given_cards(number): "Player {player} is given {number} of two cards, and misses a turn."
