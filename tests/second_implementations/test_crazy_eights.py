"""Random scripts against a second Crazy Eights, written from the requirements with nothing of the engine's."""

import random

import pytest
from support import sampled, variant

import machine

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
PACK = [rank + suit for suit in "HDCS" for rank in RANKS]
INVALID = "Card was not valid for play. Please try again."
A_MESSAGE = object()


class Oracle:
    def __init__(self, deck, hand_size, wild, only_when_stuck):
        self.deck, self.hand_size, self.wild, self.only_when_stuck = deck, hand_size, wild, only_when_stuck
        self.phase, self.hands = "setup", []

    @property
    def on(self):
        return self.phase in ("turn", "awaiting-draw")

    def fits(self, card):
        top = self.discards[-1]
        return card[:-1] == top[:-1] or card[-1] == top[-1] or card[:-1] in self.wild

    def status(self):
        if not self.on:
            return []
        hand, top = " ".join(self.hands[self.turn]), self.discards[-1]
        return [f"Player {self.turn + 1}, your turn.", f"Your cards are {hand}", f"The top discard is {top}"]

    def find_mover(self):
        lines = []
        for _ in self.hands:
            if any(map(self.fits, self.hands[self.turn])) or self.stock or len(self.discards) > 1:
                self.phase = "turn" if any(map(self.fits, self.hands[self.turn])) else "awaiting-draw"
                return lines
            lines.append(A_MESSAGE)
            self.turn = (self.turn + 1) % len(self.hands)
        self.phase = "blocked"
        return [*lines, A_MESSAGE]

    def start(self, count):
        if self.on:
            return [A_MESSAGE]
        if not 2 <= count <= 4:
            return ["Incorrect number of players, must be between 2 and 4."]
        dealt = count * self.hand_size
        if len(self.deck) <= dealt:
            return [A_MESSAGE]
        self.hands = [self.deck[seat:dealt:count] for seat in range(count)]
        self.discards, self.stock, self.turn, self.shuffled = [self.deck[dealt]], self.deck[dealt + 1 :], 0, False
        return ["Cards dealt.", *self.find_mover()]

    def play(self, card):
        if not self.on:
            return [A_MESSAGE]
        hand = self.hands[self.turn]
        if card not in hand or not self.fits(card):
            return [INVALID]
        hand.remove(card)
        self.discards.append(card)
        if not hand:
            self.phase = "won"
            return [f"Player {self.turn + 1} wins!"]
        self.turn = (self.turn + 1) % len(self.hands)
        return [f"Card {card} played.", *self.find_mover()]

    def draw(self, reported):
        if not self.on or (self.only_when_stuck and self.phase == "turn") or not (self.stock or self.discards[:-1]):
            return [A_MESSAGE]
        if not self.stock:
            self.stock, self.discards, self.shuffled = self.discards[:-1], self.discards[-1:], True
        card = reported if self.shuffled else self.stock[0]  # after a shuffle, any card of the stock is right
        self.stock.remove(card)
        self.hands[self.turn].append(card)
        return [f"Card {card} was drawn.", *self.find_mover()]


@pytest.mark.parametrize("seed", sampled(range(60), 2))
def test_random_scripts(tmp_path, seed):
    chance = random.Random(seed)
    deck = chance.sample(PACK * chance.choice([1, 1, 2]), chance.choice([5, 9, 12, 16, 20, 30, 52]))
    hand_size, stuck = chance.choice([1, 2, 3, 5, 7]), chance.random() < 0.3
    wild = chance.sample(RANKS, chance.choice([0, 1, 1, 3]))
    options = {"hand_size": hand_size, "wild_ranks": wild, "draw_only_when_stuck": stuck}
    match = machine.load(variant(tmp_path, f"decks:\n  mine: {' '.join(deck)}"), options=options).new_match(seed)
    oracle = Oracle(deck, hand_size, wild, stuck)
    for _ in range(400):
        roll = chance.random()
        if roll < (0.03 if oracle.on else 0.7):
            count = chance.choice([2, 2, 3, 4, 0, 1, 5, -2, 10**20])
            lines, expected = match.send(f"start-game {count} mine false").lines, oracle.start(count)
        elif roll < 0.72:
            held = oracle.hands[oracle.turn] if oracle.on else []
            card = chance.choice(held if held and chance.random() < 0.85 else [*PACK, "H", "CJ", "AAAAA", "1H"])
            lines, expected = match.send(f"play-card {card}").lines, oracle.play(card)
        elif roll < 0.95:
            lines = match.send("draw-card").lines
            expected = oracle.draw(lines[0].split()[1])
        elif roll < 0.98:
            lines, expected = match.send("pay-card 8H").lines, ["Unknown command pay-card"]
        else:
            lines, expected = match.send(chance.choice(["play-card", "draw-card 1", "start-game"])).lines, [A_MESSAGE]
        expected += oracle.status()
        assert len(lines) == len(expected), (lines, expected)
        assert [
            line if wanted is not A_MESSAGE else wanted for line, wanted in zip(lines, expected, strict=True)
        ] == expected
        assert match.phase == oracle.phase
