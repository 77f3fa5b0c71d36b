about: >
  The higher card takes both. Equal cards mean war: one card each face down, and another face up.
  Whoever cannot turn a card loses. Cards won go under the pile, the first played first.
players: {min: 2, max: 2}

constants:
  strength: {2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9, 10: 10, J: 11, Q: 12, K: 13, A: 14}
decks:
  standardDeck: AH..KH AD..KD AC..KC AS..KS
piles:
  stock: {seen_by: nobody}
  pile: {per: player, seen_by: nobody}
  face_up: {per: player, seen_by: everyone}
  spoils: {seen_by: nobody}

commands:
  start-game:
    by: table
    takes:
      deck: {type: deck, default: standardDeck}
      shuffle: {type: flag, default: true}
  battle: {}

values:
  shown(player p): strength[p.face_up.top.rank]
actions:
  add_to_spoils:
    - for p in players:
        - move(p.face_up, spoils)

phases:
  setup: {}
  ready: {}
  turning: {}
  comparing: {}
  over: {ending: true}

transitions:
  start:
    from: [setup, over]
    command: start-game
    do:
      - new_game(2)
      - fill(stock, deck)
      - if shuffle:
          - shuffle(stock)
      - deal(len(stock) // 2, stock, pile)
    to: ready
  battle: {from: ready, command: battle, to: turning}
  run out:
    from: [ready, turning]
    when: any(len(p.pile) == 0 for p in players)
    do:
      - for p in players if len(p.pile) > 0:
          - win(p)
          - say(won(p))
    to: over
  turn a card each:
    from: turning
    do:
      - for p in players:
          - move(p.pile.top, p.face_up)
    to: comparing
  go to war:
    from: comparing
    when: shown(player) == shown(player.next)
    do:
      - say(war)
      - add_to_spoils()
      - for p in players if len(p.pile) > 0:
          - move(p.pile.top, spoils)
    to: turning
  take the spoils:
    from: comparing
    do:
      - turn_to(player if shown(player) > shown(player.next) else player.next)
      - add_to_spoils()
      - say(taken)
      - bury(spoils, pile)
    to: ready

messages:
  war: "War!"
  taken: "Player {player} takes {len(spoils)} cards."
  won(player p): "Player {p} wins!"

simulation:
  opening: start-game
