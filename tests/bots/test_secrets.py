"""Games in which a bot that peeks wins every time, and games in which one that forgets loses half.

In each, one seat guesses. The share that fair play wins is worked out beside the game.
"""

import pytest
from bots.bots_support import after
from support import cardmachine, needs_native, sampled, write

import machine
from machine.measure.simulate.simulator import Simulator
from machine.measure.simulate.trial import Trial
from machine.session.match import referee_of

pytestmark = needs_native
TABLE = """
uses: dealing
players: {min: %d, max: %d}
decks: {standardDeck: AH AS, reds: 3*AH, blacks: 3*AS}
commands: {wait: {}, pick: {takes: {n: {min: 1, max: 3}}}, guess: {takes: {n: {min: 1, max: 3}}}}
values:
  cards_needed(number n): 2
  number_of(card c): 1 if c.suit == H else 2
actions: {"judge(flag right)": "win(seat(1) if right else seat(2))"}
"""
# A card of two: a half.
BADGE = """
piles: {badge: {per: player, seen_by: nobody}}
variables: {rounds: 0}
phases: {idle: {}, turn: {}}
transitions:
  deal: {from: dealing, do: "move(stock.top, seat(2).badge)", to: idle}
  wait: {from: idle, command: wait, do: [new_hand(), "fill(stock, reds)", shuffle(stock), rounds += 1]}
  enough: {from: idle, when: rounds == 3, to: turn}
  guess: {from: turn, command: guess, do: judge(n == number_of(seat(2).badge.top)), to: over}
"""
# A number of three: a third.
PASSWORD = """
variables: {password: {start: 0, seen_by: nobody}}
phases: {picking: {}, idle: {}, turn: {}}
transitions:
  deal: {from: dealing, do: next_player(), to: picking}
  pick: {from: picking, command: pick, do: [password = n, next_player()], to: idle}
  wait: {from: idle, command: wait, do: new_hand(), to: turn}
  guess: {from: turn, command: guess, do: judge(n == password), to: over}
"""
# The nine pairs have five sums, and a guess is right for one pair of each: five ninths.
SUM = """
variables: {own: {per: player, start: 0, seen_by: owner}, together: 0}
phases: {picking: {asks: others, at_once: true}, turn: {}}
transitions:
  deal: {from: dealing, to: picking}
  pick: {from: picking, command: pick, do: own = n}
  add: {from: picking, do: together = sum(p.own for p in players), to: turn}
  guess: {from: turn, command: guess, do: judge(n == seat(3).own), to: over}
"""
# The phase depends on the card, but every seat sees the same one: a half.
MASK = """
phases: {one: {asks: others, seen_as: two}, two: {asks: others}}
transitions:
  red: {from: dealing, when: stock.top.suit == H, do: next_player(), to: one}
  black: {from: dealing, do: next_player(), to: two}
  guess: {from: [one, two], command: guess, do: judge(n == number_of(stock.top)), to: over}
"""
# Two long lines differ in their first word alone: always.
WHISPER = """
phases: {turn: {}}
transitions:
  deal: {from: dealing, do: [{if stock.top.suit == H: say(red)}, {else: say(black)}], to: turn}
  guess: {from: turn, command: guess, do: judge(n == number_of(stock.top)), to: over}
messages: {red: "Red is the colour of the next card.", black: "Black is the colour of the next card."}
"""
# Every seat saw which deck went where, long ago: always.
LONG_AGO = """
piles: {own: {per: player, seen_by: nobody}}
variables: {waited: 0}
phases: {idle: {}, turn: {}}
transitions:
  deal: {from: dealing, do: [clear(stock), "fill(seat(1).own, blacks)", "fill(seat(2).own, reds)"], to: idle}
  enough: {from: idle, when: waited == 500, to: turn}
  wait: {from: idle, command: wait, do: waited += 1}
  guess: {from: turn, command: guess, do: judge(n == number_of(own.top)), to: over}
"""
GAMES = {
    "a card that outlasts the hands": (BADGE, 2, 1 / 2),
    "a variable that outlasts a hand": (PASSWORD, 2, 1 / 3),
    "two secrets whose sum is shown": (SUM, 3, 5 / 9),
    "a phase that is seen as another": (MASK, 2, 1 / 2),
    "a line that ends as another does": (WHISPER, 2, 1),
    "a deal long ago": (LONG_AGO, 2, 1),
}


def rules_of(tmp_path, name):
    text, players, _ = GAMES[name]
    return write(tmp_path, TABLE % (players, players) + text)


@pytest.mark.parametrize("name", sampled(GAMES, 4))
def test_search_wins_what_fair_play_wins(tmp_path, name):
    _, players, share = GAMES[name]
    games = 20 if share == 1 else 300
    trial = Trial(
        referee_of(machine.load(rules_of(tmp_path, name))).rules, ("search:60", *["random"] * (players - 1)), 1
    )
    found = Simulator(jobs=1).run([trial], games).summary()["seats"][0]["win_rate"]
    assert found == pytest.approx(share, abs=4 * (share * (1 - share) / games) ** 0.5)


def test_a_hint_is_the_same_whatever_the_secret(tmp_path):
    path = rules_of(tmp_path, "a variable that outlasts a hand")
    game = machine.load(path)
    for seed in range(4):
        assert len({after(game, "start-game 2", f"pick {n}", "wait").best_move(1, 60, seed) for n in (1, 2, 3)}) == 1
    typed = (f"start-game 2\npick {n}\nwait\nhint\n" for n in (1, 3))
    one, other = (cardmachine("play", path, "--seed", 1, stdin=lines).stdout.splitlines()[-1] for lines in typed)
    assert one == other and one.startswith("Search would play: guess")
