# Leans on `bowers`.
extends: euchre
guards:
  left_bower(card, suit): false
