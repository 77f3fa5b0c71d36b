# Leans on `betting` and `fixed-limit`: a player may fold for nothing, and a bet is the size of the pot.
extends: leduc-poker
transitions:
  fold: {require: {a bet to escape: remove}}
values:
  bet_size: pot
messages:
  folded: "Player {player} folds, and leaves {staked} in the pot."
