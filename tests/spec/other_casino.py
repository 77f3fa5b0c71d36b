"""A Casino 21 client that logs one round, written from the requirements alone. It shares no code with the product.

Each switch is one habit of printing, or one fault.
"""

import random

COMMANDS = """\
add-player 7 "Di Long" 800
add-player 8 Ed 300
place-bet 7 50
place-bet 8 30
deal-player 7
deal-player 8
deal-house
"""
PLAYERS = [(7, "Di Long", 800, 50), (8, "Ed", 300, 30)]
VALUES = ["ACE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN", "JACK", "QUEEN", "KING"]
DECK = [(suit, value) for value in VALUES for suit in ("SPADES", "HEARTS", "CLUBS", "DIAMONDS")]


class Round:
    """After `play()`, `lines` is the log and `outcomes` says who won (1), lost (-1) and tied (0)."""

    def __init__(self, seed, switches=""):
        self.has, self.random = set(switches.split()).__contains__, random.Random(seed)
        self.shoe, self.lines, self.outcomes = list(DECK), [], []
        if not self.has("unshuffled"):
            self.random.shuffle(self.shoe)

    def score(self, value):
        if self.has("courts-count-on"):
            return VALUES.index(value) + 1
        return 11 if value == "ACE" and self.has("ace-is-eleven") else min(VALUES.index(value) + 1, 10)

    def face(self, card):
        return f"Suit: {card[0]}, Value: {card[1]}, Score: {self.score(card[1])}"

    def card_line(self, name, card, total, notice):
        if self.has("running-total"):
            rank = card[1].title() if self.score(card[1]) in (1, 10, 11) else self.score(card[1])
            return f"{name} draws the {rank} of {card[0].title()} (now {total})" + " - too many!" * bool(notice)
        if self.has("own-cards"):
            return f"{name} <- {card[1]}/{card[0]} [{self.score(card[1])} pts]" + " bust" * bool(notice)
        return f"Card Dealt to {name} .. {self.face(card)}" + f" ... {notice}" * bool(notice)

    def hand(self, name, notice):
        total = 0
        while True:
            card = self.random.choice(DECK) if self.has("endless-shoe") else self.shoe.pop()
            after = total + self.score(card[1])
            is_bust = after > (20 if self.has("busts-at-21") else 23 if self.has("busts-at-24") else 21)
            if not self.has("no-cards"):
                self.lines.append(self.card_line(name, card, after, notice * is_bust))
            if is_bust:
                break
            total = after
        shown = after if self.has("adds-bust-card") or self.has("prints-bust-card") else total
        self.lines.append(
            f"{name} finishes with {shown}" if self.has("own-totals") else f"{name}, final result={shown}"
        )
        return after if self.has("adds-bust-card") else total

    def play(self):
        has = self.has
        self.lines += [self.face(card) for card in self.shoe if has("lists-deck")]
        self.lines += [
            f"Player: id={id}, name={name}, points={points}" for id, name, points, _ in PLAYERS if has("roll")
        ]
        results = [self.hand(name, "YOU BUSTED!") for _, name, _, _ in PLAYERS]
        house, standings = self.hand("House", "HOUSE BUSTED!"), []
        for (id, name, points, bet), result in zip(PLAYERS, results, strict=True):
            self.outcomes.append(outcome := (result > house) - (result < house))
            points += bet * {1: 1 + has("double-pay"), -1: -1, 0: -has("tie-loses")}[outcome]
            standings.append(
                f"{name}: ${points}" if has("own-totals") else f"Player: id={id}, name={name}, points={points}"
            )
        self.lines += ["== Chips ==" if has("own-totals") else "Final Player Results"]
        self.lines += standings[::-1] if has("last-first") else standings
        if has("loose"):
            self.lines = [
                line.lower().replace(",", " ;").replace("...", "-").replace("=", " = ") for line in self.lines
            ]
        return self
