about: >
  A turn in which a player plays a card to the discards, or draws one and then plays it or passes. Start the discards,
  and go to the phase `turn`. A play leads to the phase `played`, from which the game calls `end_turn` and goes back.
uses: hands
needs:
  playable(card): "Add it under `guards`: whether the card may go on the discards."
  status: "Add it under `messages`: the prompt for a turn."
  no_match: "Add it under `messages`: why a card is not playable."

options:
  turn_limit: 5000           # after this many turns in all, the hand is dropped, and `played_out` should hold
allowed:
  turn_limit: {min: 1}

piles:
  discard: {seen_by: everyone, lasts: hand}

variables:
  has_drawn: {start: false, lasts: turn}
  turns: 0

commands:
  play-card: {about: Play a card to the discards., takes: {card: {from: hand, else: not_held}}}
  draw-card: {about: Take the top card of the stock.}
  pass: {about: Keep the card that you drew.}

actions:
  take(player p, number n):
    - repeat n:
        - if len(stock) == 0:                        # all the discards but the top one make the new stock
            - move(first(len(discard) - 1, discard), stock)
            - shuffle(stock)
        - if len(stock) > 0:
            - move(stock.top, p.hand)
            - say(drawn(p, p.hand.top))
  end_turn: [turns += 1, next_player()]

phases:
  turn: {prompt: status, else: not_asked}
  played: {about: A card is down. It may have been the last.}

transitions:
  run out of time: {from: turn, when: turns == turn_limit, do: say(out_of_time), to: scored}
  play:
    from: turn
    command: play-card
    require:
      only the drawn card: {holds: not has_drawn or card == hand.top, else: drawn_card_only}
      fits: {holds: playable(card), else: no_match}
    do:
      - move(card, discard)
      - say(played(card))
    to: played
  draw nothing:
    from: turn
    command: draw-card
    when: len(stock) == 0 and len(discard) == 1
    do: [say(nothing_to_draw), end_turn()]
  draw:
    from: turn
    command: draw-card
    require: {once a turn: {holds: not has_drawn, else: one_draw_only}}
    do:
      - take(player, 1)
      - has_drawn = true
  pass:
    from: turn
    command: pass
    require: {drew first: {holds: has_drawn, else: draw_first}}
    do: [say(passed), end_turn()]

messages:
  played(card): "Player {player} plays {card}."
  drawn(player p, card): {to: p, text: "Player {p} draws {card}.", others: "Player {p} draws a card."}
  passed: "Player {player} passes."
  nothing_to_draw: "There is nothing left to draw, so Player {player} passes."
  out_of_time: "That was turn {turn_limit}, the last of the game."
  drawn_card_only: "After a draw, you may play only the card that you drew."
  one_draw_only: "You may draw only once a turn."
  draw_first: "You may pass only after drawing."
  not_asked: "Nobody has asked you for that. Play a card, or draw one."

layout:
  piles: {discard: stack}
  variables: {has_drawn: hidden, turns: hidden}
