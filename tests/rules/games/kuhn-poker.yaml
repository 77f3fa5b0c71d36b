about: One card each from jack, queen and king. Ante 1, then one bet of 1 at most.
players: {min: 2, max: 2}

constants:
  strength: {J: 1, Q: 2, K: 3}
decks:
  courts: JS QS KS
piles:
  stock: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
variables:
  staked: {per: player, start: 1}
  gain: {per: player, start: 0}

commands:
  start-game:
    by: table
    takes:
      deck: {type: deck, default: courts}
      shuffle: {type: flag, default: true}
  check: {}
  bet: {}
  call: {}
  fold: {}

actions:
  pay(player winner):
    - winner.gain = winner.next.staked
    - winner.next.gain = -winner.gain
    - win(winner)
    - say(won(winner))

phases:
  setup: {}
  open: {prompt: status}
  facing-a-bet: {prompt: status}
  showdown: {}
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
      - deal(1, stock, hand)
    to: open
  check first: {from: open, command: check, when: player.seat == 1, do: next_player()}
  check behind: {from: open, command: check, to: showdown}
  bet: {from: open, command: bet, do: [staked += 1, next_player()], to: facing-a-bet}
  call: {from: facing-a-bet, command: call, do: staked += 1, to: showdown}
  fold: {from: facing-a-bet, command: fold, do: pay(player.next), to: over}
  show:
    from: showdown
    do: pay(player if strength[hand.top.rank] > strength[player.next.hand.top.rank] else player.next)
    to: over

messages:
  status: {text: "Player {player}, you hold {hand}.", to: player}
  won(player p): "Player {p} wins {p.gain}."

simulation:
  opening: start-game
