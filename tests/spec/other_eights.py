"""Crazy Eights written from the requirements alone, as a student might. It shares no code with the product.

Each argument switches on one fault, or one habit that the requirements leave free.
"""

import random
import sys
import time

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
STANDARD = [rank + suit for suit in "HDCS" for rank in RANKS]
TEST = (
    "QH 7H JC 9D 8S 4C JD AH 10D 4S 5H QC 3D AD KC KD 2S 3C 6S QD 5C 7S 6D 3S AS KH 10H 6C "
    "2D QS 8C 8D 2C 9H 6H 4H 2H 7D 8H 10C JS 5S 9C KS 3H AC 9S JH 4D 5D 10S 7C"
)
INVALID = "Card was not valid for play. Please try again."


class Eights:
    def __init__(self, switches=()):
        self.has = set(switches).__contains__
        self.hands, self.stock, self.discards = [], [], []
        self.turn = self.games = self.reshuffles = 0
        self.on = False
        self.rng = random.Random(next((one for one in switches if one.startswith("seed=")), None))

    def status(self):
        if not self.on:
            return []
        hand = self.hands[0 if self.has("shows-first-hand") else self.turn]
        return [
            f"Player {self.turn + (not self.has('counts-from-zero'))}, your turn.",
            "Your cards are " + " ".join(sorted(hand) if self.has("sorts-hand") else hand),
            "The top discard is " + (self.discards[-1] if self.discards else "nothing"),
        ]

    def answer(self, line):
        words = line.split()
        if self.has("fragile"):  # on all that the exercise leaves open
            _ = {"start-game": lambda: int(words[1]), "play-card": lambda: words[1]}.get(words[0], self.top)()
        if not words:
            return ["Type something."] if self.has("own-ext") else []
        if self.has("starter-code") and words[0] in ("start-game", "play-card", "draw-card"):
            return ["TODO"]
        if self.has("refuses-all"):
            return [INVALID]
        if words[0] == "start-game":
            return self.start(words[1:])
        if words[0] not in ("play-card", "draw-card") or self.has(f"no-{words[0]}"):
            return self.unknown(line, words)
        if not self.on:
            return ["There is no game.", "Start one!"]
        if len(words) != (2 if words[0] == "play-card" else 1):
            return ["Wrong number of arguments."]
        return self.play(words[1]) if words[0] == "play-card" else self.draw()

    def top(self):
        return self.discards[-1]

    def unknown(self, line, words):
        if self.has("unknown-passes-turn") and self.on:
            self.advance()
        named = line.strip() if self.has("unknown-whole-line") else words[0]
        said = "What?" if self.has("unknown-text") else f"Unknown command {named}"
        return [said, *([] if self.has("unknown-no-status") else self.status())]

    def start(self, words):
        has = self.has
        if has("no-second-game") and self.games:
            return ["The game is over."]
        if len(words) not in (1, 3) or not words[0].isdigit() or has(f"no-start-with-{len(words)}"):
            return ["Try start-game 2."]
        count = int(words[0])
        if not (1 if has("one-plays") else 2) <= count <= (5 if has("five-play") else 3 if has("three-most") else 4):
            return ["No." if has("count-text") else "Incorrect number of players, must be between 2 and 4."]
        deck = self.deck(*words[1:])
        if not deck:
            return ["No such deck."]
        self.deal(count, deck)
        self.turn = self.turn % count if has("inherits-turn") else int(has("second-starts"))
        self.on, self.games = True, self.games + 1
        quiet = has("short-form-quiet") and len(words) == 1
        return [*([] if quiet else ["Dealt!" if has("dealt-text") else "Cards dealt."]), *self.status()]

    def deck(self, name=None, shuffle="true"):
        has = self.has
        test = STANDARD if has("ignores-deck") else TEST.split()
        decks = {None: STANDARD, "standardDeck": STANDARD, "testDeck": test}
        deck = list(decks.get(name, ()))
        if has("doubled-card") and name != "testDeck":
            deck[-1] = "QS"
        if has("doubled-in-default") and name is None:
            deck[26:] = deck[:26]
        if has("used-deck") and self.games:
            deck = [card for card in deck if card not in self.discards[:3]]
        if has("default-unshuffled") and name is None:
            return deck
        if has("default-test-deck") and name is None:
            return TEST.split()
        if has("shuffle-reverses") and shuffle == "true":
            return deck[::-1]
        if (shuffle == "true" and not (has("never-shuffles") and name)) or has("always-shuffles"):
            self.rng.shuffle(deck)
        return deck[::-1] if has("deals-from-bottom") else deck

    def deal(self, count, deck):
        has = self.has
        size = 6 if has("six-cards") else 8 if has("eight-cards") else 5 if has("five-for-four") and count == 4 else 7
        starter = deck.pop(0) if has("starter-first") else None
        kept = self.hands if has("inherits-hands") else []
        dealt, self.stock = deck[: size * count], deck[size * count :]
        if has("deals-in-blocks"):
            self.hands = [dealt[seat * size : (seat + 1) * size] for seat in range(count)]
        else:
            self.hands = [dealt[seat::count] for seat in range(count)]
        if has("deals-backwards"):
            self.hands.reverse()
        for hand, old in zip(self.hands, kept, strict=False):
            hand += old
        starter = starter or self.stock.pop(-1 if has("starter-from-bottom") else 0)
        self.discards = [*(self.discards if has("inherits-discards") else []), starter]
        if has("starter-stays"):
            self.stock.insert(0, starter)
        if has("stock-shuffled"):
            self.rng.shuffle(self.stock)
        if has("stock-loses-last"):
            self.stock.pop()

    def fits(self, card):
        has, top = self.has, self.discards[-1]
        suit = top[-1]
        if top[:-1] == "8" and has("eight-keeps-old-suit") and len(self.discards) > 1:
            suit = self.discards[-2][-1]
        return (
            (card[:-1] == top[:-1] and not has("no-rank-match") and not (has("no-ten-on-ten") and len(top) == 3))
            or (card[-1] == suit and not has("no-suit-match"))
            or (
                card[:-1] == "8"
                and not has("no-wild")
                and not (has("no-wild-to-win") and self.hands[self.turn] == [card])
            )
            or (top[:-1] == "8" and has("anything-on-eight"))
            or (has("colours-match") and (card[-1] in "HD") == (suit in "HD"))
            or has(f"wild-{card[:-1]}")
            or has("anything-fits")
            or (has("anything-on-ten") and top[:-1] == "10")
            or (has("last-card-unchecked") and len(self.hands[self.turn]) == 1)
        )

    def play(self, card):
        has, hand = self.has, self.hands[self.turn]
        if has("crashes-on-no-card"):
            STANDARD.index(card)
        if has("reads-reversed") and card[::-1] in STANDARD:
            card = card[::-1]
        if has("no-card-text") and card not in STANDARD:
            return ["That is no card.", *self.status()]
        sources = [hand]
        sources += self.hands if has("takes-from-others") else []
        sources += [self.stock] if has("takes-from-stock") else []
        sources += [self.discards[:]] if has("takes-from-discards") else []
        source = next((pile for pile in sources if card in pile), None)
        if source is None or (has("no-tens") and len(card) == 3):
            return ["You lack that." if has("not-held-text") else INVALID, *self.status()]
        if not self.fits(card):
            if has("refusal-loses-card"):
                source.remove(card)
            if has("refusal-passes-turn"):
                self.advance()
            return ["No fit." if has("misfit-text") else INVALID, *([] if has("misfit-no-status") else self.status())]
        if not has("card-stays"):
            source.remove(card)
        self.discards.insert(0 if has("card-goes-under") else len(self.discards), card)
        said = f"Played {card}." if has("played-text") else f"Card {card} played."
        if len(hand) == has("wins-with-one") and not has("nobody-wins") and not (has("first-only") and self.turn):
            return self.win(said)
        if card[:-1] == "8" and has("asks-for-suit"):
            return [said, "Name a suit."]
        for _ in range(0 if has("turn-stays") else 1 + has(f"skips-after-{card[:-1]}")):
            self.advance()
        return [said, *self.status()]

    def win(self, said):
        has, after = self.has, self.status()
        self.on = False
        winner = 1 if has("winner-is-first") else (self.turn + has("winner-is-next")) % len(self.hands) + 1
        return [*[said] * has("win-says-played"), f"Player {winner} wins!", *after * has("win-has-status")]

    def advance(self):
        count = 2 if self.has("two-take-turns") else len(self.hands)
        count = 3 if self.has("fourth-left-out") and count == 4 else count
        self.turn = (self.turn + (-1 if self.has("turns-backwards") else 1)) % count

    def draw(self):
        has, hand = self.has, self.hands[self.turn]
        if has("hangs-on-draw"):
            time.sleep(600)
        if has("must-play") and any(map(self.fits, hand)):
            return ["You must play.", *self.status()]
        if len(self.stock) <= has("refills-early"):
            self.reshuffle()
        if not self.stock and not has("fragile"):
            self.on = False
            return ["The cards have run out.", "It is a tie."]
        card = self.stock.pop(-1 if has("draws-from-bottom") else 0)
        if has("refills-at-once") and not self.stock:
            self.reshuffle()
        hand.insert(0 if has("drawn-goes-first") else len(hand), card)
        if has("draw-ends-turn") or (has("miss-ends-turn") and not any(map(self.fits, hand))):
            self.advance()
        if has("plays-drawn-card") and self.fits(card):
            self.play(card)
        return [f"Drew {card}." if has("drawn-text") else f"Card {card} was drawn.", *self.status()]

    def reshuffle(self):
        has = self.has
        if has("no-reshuffle") or (has("one-reshuffle") and self.reshuffles):
            return
        self.reshuffles += 1
        *under, top = self.discards
        half = len(under) // 2 if has("refills-half") else 0
        kept, under = under[len(under) - half :], under[: len(under) - half]
        self.stock += [*under, top] if has("reshuffle-copies-top") else under[has("reshuffle-loses-one") :]
        if has("reshuffle-reverses"):
            self.stock.reverse()
        elif not has("reshuffle-in-order"):
            self.rng.shuffle(self.stock)
        if has("reshuffle-loses-top"):
            self.discards = self.stock[-1:]
            del self.stock[-1:]
        elif not has("reshuffle-keeps-discards"):
            self.discards = [*kept, top]


def converse(switches, lines, say, kind=Eights):
    """Answer `lines` through `say`, and return the exit status."""
    game = kind(switches)
    has = game.has
    say(["Hello." if has("welcome-text") else "Welcome to CrazyEights.  Enter commands.  Type 'exit' to end."])
    for line in lines:
        if line.strip() == "exit" and not has("no-exit") and not (has("no-exit-in-game") and game.on):
            break
        reply = [*[f"DEBUG stock={len(game.stock)}"] * has("debugs"), *[line.strip()] * has("echoes")]
        reply += game.answer(line)
        say([*(f"> {first}" for first in reply[:1]), *reply[1:]] if has("prompts") else reply)
        say([f"[trace] {len(game.discards)} discards"] * has("debugs-after"))
        if has("quits-after-win") and game.games and not game.on:
            break
    else:
        if has("own-ext"):
            raise EOFError
    say([">"] * has("prompts"))
    say(["Goodbye!"] * has("says-goodbye"))
    return int(has("exit-status"))


def main(switches):
    ending = " " * ("trailing-spaces" in switches) + ("\r\n" if "crlf" in switches else "\n")
    held = []

    def say(lines):
        held.extend(line + ending for line in lines)
        if "buffers" not in switches:
            flush()

    def flush():
        sys.stdout.buffer.write("".join(held).encode())
        sys.stdout.flush()
        held.clear()

    if "slow-start" in switches:
        time.sleep(1.5)
    if "chatters" in switches:
        print("debug: starting", file=sys.stderr)
    status = converse(switches, sys.stdin, say)
    flush()
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
