# Leans on `tricks` and `hands`: low cards win, nobody has to follow a trump, and each trick is announced.
extends: whist
values:
  power(card): 16 - card.strength
guards:
  follows_suit(card):
    any:
      trump was led: led == trump
reactions:
  show the winner: {after: trick_taken, do: say(won_with)}
messages:
  won_with: "{best} won for Player {taker}, in hand {hands_played + 1} of dealer {dealer}."
