about: Bid a card in secret for each prize. The one highest bid takes it; nobody does on a tie.
players: {min: 2, max: 2}

constants:
  worth: {A: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9, 10: 10, J: 11, Q: 12, K: 13}
decks:
  diamonds: AD..KD
  clubs: AC..KC
  spades: AS..KS
piles:
  prizes: {seen_by: nobody}
  prize: {seen_by: everyone}
  hand: {per: player, seen_by: owner}
  offer: {per: player, seen_by: owner}
  spent: {seen_by: everyone}
variables:
  score: {per: player, start: 0}

commands:
  start-game:
    by: table
    takes:
      shuffle: {type: flag, default: true}
  bid:
    takes:
      card: {from: hand}

values:
  offered(player p): worth[p.offer.top.rank]

phases:
  setup: {}
  turning: {}
  bidding: {}
  over: {ending: true}

transitions:
  start:
    from: [setup, over]
    command: start-game
    do:
      - new_game(2)
      - fill(prizes, diamonds)
      - if shuffle:
          - shuffle(prizes)
      - fill(seat(1).hand, clubs)
      - fill(seat(2).hand, spades)
    to: turning
  turn a prize:
    from: turning
    when: len(prizes) > 0
    do:
      - move(prizes.top, prize)
      - say(on_offer)
    to: bidding
  end:
    from: turning
    do:
      - for p in players if p.score > p.next.score:
          - win(p)
    to: over
  bid:
    from: bidding
    command: bid
    do:
      - move(card, offer)
      - next_player()
  compare the bids:
    from: bidding
    when: all(len(p.offer) > 0 for p in players)
    do:
      - say(bids)
      - for p in players if offered(p) > offered(p.next):
          - p.score += worth[prize.top.rank]
      - for p in players:
          - move(p.offer, spent)
      - move(prize, spent)
    to: turning

messages:
  on_offer: "The prize is {prize}."
  bids: "The bids are {seat(1).offer} and {seat(2).offer}."

simulation:
  opening: start-game
