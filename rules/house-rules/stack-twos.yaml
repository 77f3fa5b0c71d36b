about: >
  After a two, the next player adds a two or draws the sum, which ends the turn.
  The sum may always be taken, even by one who holds a two; it is fewer cards if none are left.
for: crazy-eights
excludes: [draw-two]

variables:
  owed: {start: 0, lasts: hand}
reactions:
  add to the sum: {after: takes_effect(card), when: card.rank == 2, do: owed += 2}

transitions:
  play:
    require:
      answers the two: owed == 0 or card.rank == 2
  take the sum:
    from: [turn, awaiting-draw]
    command: draw-card
    ahead_of: draw
    when: owed > 0
    do:
      - repeat owed:
          - if cards_to_draw:
              - take_card()
              - say(drawn(hand.top))
      - owed = 0
      - next_player()
    to: choosing

messages:
  status:
    text:
      sum owed: {when: owed > 0, text: "Play a two, or draw {owed} cards."}
