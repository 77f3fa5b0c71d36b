about: The draw deck is refilled as its last card is drawn, and not at the next draw.

actions:
  refill_if_empty:
    - if len(stock) == 0 and len(discard) > 1:
        - move(discard, stock)
        - move(stock.top, discard)
        - shuffle(stock)
  take_card:
    - refill_if_empty()
    - move(stock.top, hand)
    - refill_if_empty()
