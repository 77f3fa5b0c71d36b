about: Take an unseen card from the next player, and throw away pairs. The holder of the odd queen loses.
players: {min: 2, max: 6}

decks:
  withoutAQueen: AH..KH AD..KD AC..JC KC AS..KS
piles:
  stock: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  pairs: {seen_by: everyone}

commands:
  start-game:
    by: table
    takes:
      n: {min: players.min, max: players.max}
      deck: {type: deck, default: withoutAQueen}
      shuffle: {type: flag, default: true}
  take: {}

values:
  steps_to(player p): (p.seat - player.seat + len(players)) % len(players)
  nearest: min(steps_to(p) for p in players if p != player and len(p.hand) > 0)
  neighbour: first(p for p in players if steps_to(p) == nearest)
actions:
  throw_pairs(player p):
    - for r in ranks:
        - repeat len(c for c in p.hand if c.rank == r) // 2 * 2:
            - move(first(c for c in p.hand if c.rank == r), pairs)

phases:
  setup: {}
  turn: {}
  over: {ending: true}

transitions:
  start:
    from: [setup, over]
    command: start-game
    do:
      - new_game(n)
      - fill(stock, deck)
      - if shuffle:
          - shuffle(stock)
      - while len(stock) > 0:
          - move(stock.top, hand)
          - next_player()
      - turn_to(seat(1))
      - for p in players:
          - throw_pairs(p)
    to: turn
  end:
    from: turn
    when: len(p for p in players if len(p.hand) > 0) <= 1
    do:
      - for p in players:
          - if len(p.hand) == 0:
              - win(p)
          - else:
              - say(lost(p))
    to: over
  pass over: {from: turn, when: len(hand) == 0, do: next_player()}
  take:
    from: turn
    command: take
    do:
      - shuffle(neighbour.hand)
      - move(neighbour.hand.top, hand)
      - throw_pairs(player)
      - next_player()

messages:
  lost(player p): "Player {p} is left with {p.hand}."

simulation:
  opening: start-game {players}
