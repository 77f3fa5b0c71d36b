extends: casino-21
guards:
  wins:
    any:
      above the house: p.result >= house_total + 2
