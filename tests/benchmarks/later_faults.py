"""One-fault programs that were written after the generator was finished, and that it has not been tuned on.

Each is the correct program with one method changed. Its docstring holds the requirements that it may be said to break.
"""

from spec.other_eights import INVALID, RANKS, STANDARD, Eights


def rank(card):
    return card[:-1]


class Faulty(Eights):
    @property
    def hand(self):
        return self.hands[self.turn]


class AceGoesOnKing(Faulty):
    """28"""

    def fits(self, card):
        return super().fits(card) or (rank(card), rank(self.top())) == ("A", "K")


class NeighboursFit(Faulty):
    """28"""

    def fits(self, card):
        return super().fits(card) or RANKS.index(rank(card)) == RANKS.index(rank(self.top())) + 1


class CourtCardsAreOneRank(Faulty):
    """28"""

    def fits(self, card):
        return super().fits(card) or {rank(card), rank(self.top())} <= {"J", "Q", "K"}


class SuitOfATenIsItsZero(Faulty):
    """09"""

    def fits(self, card):
        return rank(card) in ("8", rank(self.top())) or card[-1] == self.top()[1]


class SpadesGoOnClubs(Faulty):
    """28"""

    def fits(self, card):
        return super().fits(card) or (card[-1], self.top()[-1]) == ("S", "C")


class EightOfDiamondsIsTame(Faulty):
    """10"""

    def fits(self, card):
        return (self.top()[-1] == "D" or rank(self.top()) == "8") if card == "8D" else super().fits(card)


class NoEightOnAnEight(Faulty):
    """08 10 11"""

    def fits(self, card):
        return super().fits(card) and not rank(card) == rank(self.top()) == "8"


class NoEightAsTheLastCard(Faulty):
    """08 09 10"""

    def fits(self, card):
        return super().fits(card) and not (rank(card) == "8" and len(self.hand) == 1)


class NoEightOnAKing(Faulty):
    """09 10"""

    def fits(self, card):
        return super().fits(card) and (rank(card), rank(self.top())) != ("8", "K")


class FourthSeatMayPlayAnything(Faulty):
    """28"""

    def fits(self, card):
        return super().fits(card) or self.turn == 3


class StarterStaysPlayable(Faulty):
    """28"""

    def fits(self, card):
        return super().fits(card) or rank(card) == rank(self.discards[0])


class DrawnCardAlwaysFits(Faulty):
    """28"""

    drawn = None

    def draw(self):
        said = super().draw()
        self.drawn = self.hand[-1]
        return said

    def fits(self, card):
        return super().fits(card) or card == self.drawn


class AfterDrawingOnlyThatCard(Faulty):
    """08 09 10"""

    drawn = None

    def draw(self):
        said = super().draw()
        self.drawn = self.hand[-1]
        return said

    def advance(self):
        self.drawn = None
        super().advance()

    def fits(self, card):
        return super().fits(card) and (self.drawn not in self.hand or card == self.drawn)


class ThreeDrawsEndTheTurn(Faulty):
    """12"""

    draws = 0

    def advance(self):
        self.draws = 0
        super().advance()

    def draw(self):
        said, self.draws = super().draw()[0], self.draws + 1
        if self.draws == 3:
            self.advance()
        return [said, *self.status()]


class HandHoldsTwenty(Faulty):
    """33"""

    def draw(self):
        if len(self.hand) == 20:
            raise IndexError(20)
        return super().draw()


class LastCardFillsTheGap(Faulty):
    """30"""

    def play(self, card):
        hand = self.hand
        if card in hand and self.fits(card):
            place = hand.index(card)
            hand[place], hand[-1] = hand[-1], hand[place]
        return super().play(card)


class RefusedCardGoesToTheEnd(Faulty):
    """29"""

    def play(self, card):
        if card in self.hand and not self.fits(card):
            self.hand.append(self.hand.pop(self.hand.index(card)))
        return super().play(card)


class SuitAloneNamesACard(Faulty):
    """27"""

    def play(self, card):
        return super().play(next((held for held in self.hand if card in held), card))


class TrailingLettersAreIgnored(Faulty):
    """27"""

    def play(self, card):
        return super().play(next((held for held in self.hand if card.startswith(held)), card))


class CannotPlayTheFirstCardHeld(Faulty):
    """08 09 10"""

    def play(self, card):
        return [INVALID, *self.status()] if len(self.hand) > 1 and card == self.hand[0] else super().play(card)


class ThirdSeatCannotWin(Faulty):
    """01 34"""

    def win(self, said):
        if self.turn != 2:
            return super().win(said)
        self.advance()
        return [said, *self.status()]


class LastSeatWinsAsZero(Faulty):
    """01 34"""

    def win(self, said):
        super().win(said)
        return [f"Player {(self.turn + 1) % len(self.hands)} wins!"]


class FourReverses(Faulty):
    """31 32"""

    def advance(self):
        self.turn = (self.turn + (-1 if rank(self.top()) == "4" else 1)) % len(self.hands)


class ThirdGameKeepsItsPlayers(Faulty):
    """35"""

    def deal(self, count, deck):
        super().deal(len(self.hands) if self.games >= 2 else count, deck)


class LeftoversLieUnderTheNewDeck(Faulty):
    """35"""

    def deal(self, count, deck):
        left = self.stock
        super().deal(count, deck)
        self.stock += left


class RefillEndsTheTurn(Faulty):
    """13"""

    def reshuffle(self):
        super().reshuffle()
        self.advance()


class RefillOpensAFreshDeck(Faulty):
    """13"""

    def reshuffle(self):
        self.stock, self.discards = self.rng.sample(STANDARD, 52), self.discards[-1:]


class RefillKeepsTheBottomCard(Faulty):
    """13"""

    def reshuffle(self):
        self.discards.reverse()
        super().reshuffle()


class RefillHasAFixedSeed(Faulty):
    """13"""

    def reshuffle(self):
        self.rng.seed(42)
        super().reshuffle()
        self.rng.seed()


class ShuffleOnlyCuts(Faulty):
    """21 23"""

    def deck(self, name="standardDeck", shuffle="true"):
        deck, cut = super().deck(name, "false"), self.rng.randrange(1, 52) if shuffle == "true" else 0
        return deck[cut:] + deck[:cut]


class ShuffleDrawsWithReplacement(Faulty):
    """02 21 23"""

    def deck(self, name="standardDeck", shuffle="true"):
        deck = super().deck(name, "false")
        return self.rng.choices(deck, k=52) if shuffle == "true" else deck


class BadCountStillDeals(Faulty):
    """04"""

    def start(self, words):
        said = super().start(words)
        return said if self.on else [*said, *super().start(["2"])]


LATER = Faulty.__subclasses__()
