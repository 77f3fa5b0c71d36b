# Leans on `shedding`: each pass costs two more cards.
extends: wild-colours
transitions:
  pass:
    do: ["take(player, 2)", end_turn()]
