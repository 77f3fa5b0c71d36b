"""Crazy Eights and its house rules in plain Python, as a second opinion on the rule files."""

from itertools import permutations

from machine.base import rng

POINTS = {"A": 1, "J": 10, "Q": 10, "K": 10} | {str(number): number for number in range(2, 11)}


def rank(card):
    return card if card == "JOKER" else card[:-1]


class Table:
    """Piles list their top card last. It borrows the engine's shuffle, so that both see the same cards."""

    def __init__(self, rules, players, deck, seed, hand_size, wild_ranks, draw_only_when_stuck, target_score):
        self.rules, self.hand_size, self.wild = rules, hand_size, wild_ranks
        self.only_when_stuck, self.target = draw_only_when_stuck, target_score
        self.stream = rng.generators(seed)[0]
        self.stock, self.discard, self.hands = deck[::-1], [], [[] for _ in range(players)]
        self.scores, self.lead, self.ending = [0] * players, -1, None
        self.out = []
        self.new_hand()
        self.pass_over_the_stuck()

    @property
    def hand(self):
        return self.hands[self.turn]

    @property
    def seats_in(self):
        return [seat for seat in range(len(self.hands)) if seat not in self.out]

    def new_hand(self):
        self.stock += self.discard + [card for hand in self.hands for card in hand]
        self.stream = rng.shuffle(self.stock, self.stream)
        dealt = [self.stock.pop() for _ in range(self.hand_size * len(self.hands))]
        self.hands = [dealt[seat :: len(self.hands)] for seat in range(len(self.hands))]
        for _ in range(len(self.stock) - 1 if "bury-eight" in self.rules else 0):
            if rank(self.stock[-1]) in self.wild:
                self.stock.insert(0, self.stock.pop())
        self.discard = [self.stock.pop()]
        self.turn = self.lead = (self.lead + 1) % len(self.hands)
        self.direction, self.owed, self.suit, self.drew, self.choices = 1, 0, None, False, []
        self.called = False

    def fits(self, card):
        top = self.discard[-1]
        if "no-wild-finish" in self.rules and len(self.hand) == 1 and rank(card) in self.wild:
            return False
        if self.owed:
            return rank(card) == "2"
        if top == "JOKER" and not self.suit:
            return True
        return rank(card) in (rank(top), *self.wild) or card[-1] == (self.suit or top[-1])

    def moves(self):
        if self.choices[:1] == ["choose-suit"]:
            return [f"choose-suit {suit}" for suit in "HDCS"]
        if self.choices:
            return [f"swap-with {seat + 1}" for seat in self.seats_in if seat != self.turn]
        moves = self.plays_and_draws()
        return [*moves, "last-card"] if moves and "last-card" in self.rules and not self.called else moves

    def followers(self, card):
        several = "several-of-a-rank" in self.rules and rank(card) not in self.wild
        alike = [one for one in self.hand if several and rank(one) == rank(card) and one != card]
        return [more for count in range(len(alike) + 1) for more in permutations(alike, count)]

    def plays_and_draws(self):
        fitting = [card for card in dict.fromkeys(self.hand) if self.fits(card)]
        plays = [" ".join(["play-card", card, *more]) for card in fitting for more in self.followers(card)]
        if self.drew:
            return [*plays, "pass"]
        may_draw = self.cards_left() and not (self.only_when_stuck and plays)
        return [*plays, "draw-card"] if self.owed or may_draw else plays

    def send(self, line):
        match line.split():
            case ["play-card", *cards]:
                self.play(cards)
            case ["last-card"]:
                self.called = True
            case ["choose-suit", suit]:
                self.suit = suit
                self.resolve(self.choices[1:])
            case ["swap-with", seat]:
                other = int(seat) - 1
                self.hands[self.turn], self.hands[other] = self.hands[other], self.hand
                self.resolve([])
            case ["draw-card"] if self.owed:
                self.take(self.owed)
                self.owed = 0
                self.move_on()
            case ["draw-card"]:
                self.take(1)
                self.drew = "draw-one" in self.rules
            case ["pass"]:
                self.move_on()
        self.pass_over_the_stuck()

    def play(self, cards):
        for card in cards:
            self.hand.remove(card)
            self.discard.append(card)
        self.suit = None
        if len(self.hand) == 1 and "last-card" in self.rules and not self.called:
            self.take(2)
        if not self.hand and "play-on" in self.rules:
            self.out.append(self.turn)
        if self.hand or (self.out and len(self.seats_in) > 1):
            calls = {"choose-suit": rank(card) in self.wild, "swap-hands": rank(card) == "7" and self.hand}
            self.resolve([rule for rule, called in calls.items() if called and rule in self.rules])
            return
        if "score-to-100" in self.rules:
            left = [rank(card) for hand in self.hands for card in hand]
            self.scores[self.turn] += sum(50 if one in self.wild else POINTS[one] for one in left)
            if self.scores[self.turn] < self.target:
                self.new_hand()
                return
        self.end_with_a_win()

    def end_with_a_win(self):
        self.ending, self.turn = "won", self.out[0] if self.out else self.turn

    def resolve(self, choices):
        self.choices, played = choices, rank(self.discard[-1])
        if choices:
            return
        if played == "A" and "reverse-ace" in self.rules:
            self.direction *= -1
            self.move_on(0 if self.hand and len(self.seats_in) == 2 else 1)
        elif played == "2" and "draw-two" in self.rules:
            self.move_on()
            self.take(2)
            self.move_on()
        else:
            self.owed += 2 * (played == "2" and "stack-twos" in self.rules)
            self.move_on(2 if played == "Q" and "skip-queen" in self.rules else 1)

    def cards_left(self):
        return len(self.stock) + len(self.discard) - 1

    def take(self, count):
        for _ in range(min(count, self.cards_left())):
            if not self.stock:
                self.stock, self.discard = self.discard[:-1], self.discard[-1:]
                self.stream = rng.shuffle(self.stock, self.stream)
            self.hand.append(self.stock.pop())

    def move_on(self, seats=1):
        self.drew = self.called = False
        while seats:
            self.turn = (self.turn + self.direction) % len(self.hands)
            seats -= self.turn not in self.out

    def pass_over_the_stuck(self):
        while not self.ending:
            for _ in self.hands:
                if self.moves():
                    return
                self.move_on()
            if "score-to-100" in self.rules:
                self.new_hand()
            elif self.out:
                self.end_with_a_win()
            else:
                self.ending = "blocked"
