# Leans on `melding`: any three hearts are a meld.
extends: rummy
guards:
  is_meld(cards):
    any:
      hearts: all(c.suit == H for c in cards)
options: {turn_limit: 20}
