# Leans on `patience`: columns are built down whatever the colour.
extends: klondike
guards:
  goes_on(card, card other): card.height + 1 == other.height
options: {most_moves: 30}
