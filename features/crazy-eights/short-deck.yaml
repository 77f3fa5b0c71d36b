about: Adds a deck of twelve cards.
decks:
  short: 3H..6H 3D..6D 3C..6C
