"""Small games whose figures can be worked out by hand, and reports on them."""

import json
import os

from click.testing import CliRunner
from support import cardmachine, write

from machine import cli, load
from machine.measure.simulate.trial import trials_of
from machine.session.match import referee_of

# Seat 1 turns up one of four cards, worth 1 to 4. Then each seat says `high` or `low` once. Seat 1 wins on a 3 or 4,
# and the last seat otherwise, unless a variant's `settle` says differently.
TURN_UP = """
players: {min: 2, max: 4}
options: {bonus: 0, lucky: [3H, 4H]}
constants: {worth: {A: 1, 2: 2, 3: 3, 4: 4}}
decks: {four: [AH, 2H, 3H, 4H]}
piles: {stock: {}}
variables: {said: 0, call: {per: player, start: 0}}
values: {up: "worth[stock.top.rank] + bonus"}
commands: {start: {by: table, takes: {n: number}}, high: {}, low: {}}
phases: {setup: {}, turn: {}, over: {ending: true}}
transitions:
  start: {from: setup, command: start, do: [new_game(n), "fill(stock, four)", shuffle(stock)], to: turn}
  settle:
    from: turn
    when: said == len(players)
    do: win(seat(1) if stock.top in lucky else seat(len(players)))
    to: over
  high: {from: turn, command: high, do: [call = 1, said += 1, next_player()]}
  low: {from: turn, command: low, do: [said += 1, next_player()]}
strategies: {bold: {high: 1}, shy: {low: 1}}
simulation: {opening: "start {players}", bots: shy, measures: {up: up}}
"""

# Each player says `good` or `bad`, in secret. If both say `good` both win, and otherwise nobody does.
TOGETHER = """
uses: dealing
players: {min: 2, max: 2}
variables: {goods: 0}
commands: {good: {}, bad: {}}
values: {cards_needed(number n): 1}
phases: {turn: {asks: players}}
transitions:
  deal: {from: dealing, to: turn}
  good: {from: turn, command: good, do: goods += 1}
  bad: {from: turn, command: bad}
  end: {from: turn, do: [{for p in players if goods == 2: [win(p)]}], to: over}
strategies: {perfect: {good: 1}}
"""

# A fair lottery. A ticket costs 1, and pays 52 * 51 * 50 if the pack begins with three given cards in order.
LOTTERY = """
players: {min: 1, max: 1}
options: {prize: 132600, run: 3, price: 1}
decks: {pack: all}
piles: {stock: {seen_by: nobody}}
variables: {cash: 0}
guards: {lucky: "stock[1] == AS and (run == 1 or stock[2] == KS and stock[3] == QS)"}
commands: {start: {by: table}, go: {}}
phases: {setup: {}, turn: {}, over: {ending: true}}
transitions:
  start: {from: setup, command: start, do: [new_game(1), "fill(stock, pack)", shuffle(stock)], to: turn}
  go: {from: turn, command: go, do: cash = (prize if lucky else 0) - price, to: over}
simulation: {opening: start, stake: 1, gain: cash}
"""


def trials(*files, bots="", seed=1, **keywords):
    return trials_of([(referee_of(load(file)).rules, bots.split()) for file in files], seed, **keywords)


def reported(*arguments, **keywords):
    done = cardmachine(*arguments, "--json", **keywords)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def invoked(*arguments):
    """The command line in this process, which spares a start."""
    return CliRunner().invoke(cli.cardmachine, list(map(str, arguments)))


def data(*arguments):
    done = invoked(*arguments, "--json")
    assert (done.exit_code, done.stderr) == (0, "")
    return json.loads(done.stdout)


def without(tmp_path, *packages):
    """An environment in which those packages are not installed."""
    for package in packages:
        write(tmp_path, f"raise ModuleNotFoundError('No module named {package}')", f"{package}.py")
    return os.environ | {"PYTHONPATH": str(tmp_path)}
