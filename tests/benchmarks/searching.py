"""The bot `search`: against OpenSpiel's `ISMCTSBot`, at blackjack, and its memory."""

import os
import subprocess
import sys
import time
from collections import Counter
from math import sqrt
from statistics import mean, stdev

import pyspiel
from measuring import CARDMACHINE, Result, one_core
from speed import PEAK_MEMORY

import machine
from machine.base.cards import Cards
from machine.measure.simulate.simulator import Simulator
from machine.measure.simulate.trial import Trial
from machine.play.notation import write_move
from machine.play.scripted import choose
from machine.session.match import referee_of, state_of

PLAYOUTS = 1000
DEALS = int(os.environ.get("SEARCH_DEALS", 300))
SUITS = {"Clubs": "C", "Diamonds": "D", "Hearts": "H", "Spades": "S"}


class Tables:
    """One hand at our table and at OpenSpiel's."""

    def __init__(self, name, theirs, seed):
        self.referee, self.theirs, self.seed = referee_of(LOADED[name]), theirs.new_initial_state(), seed
        self.match, self.sent = LOADED[name].new_match(seed), 0
        self.send("start-game 4")

    @property
    def ours(self):
        return state_of(self.match)

    def send(self, line):
        reply, self.sent = self.match.send(line), self.sent + 1
        assert reply.accepted, reply.lines

    def act(self, *names):
        for name in names:
            self.theirs.apply_action(next(one for one in self.theirs.legal_actions() if self.named(one) == name))

    def named(self, action, state=None):
        name = (state or self.theirs).action_to_string(action)
        card = Cards().read_card(name), Cards().read_card(name[::-1])
        return next((Cards().names[one] for one in card if one is not None), name)

    def deal(self, first):
        hands = self.ours.piles["hand"]
        self.act(*(Cards().names[card] for cards in zip(*hands[first:], *hands[:first], strict=True) for card in cards))

    def our_line(self, clock):
        real = len(self.referee.moves(self.ours)) > 1
        self.seed += 1
        return clock(real, self.match.best_move, self.match.turn, PLAYOUTS, self.seed)

    def their_name(self, bot, clock, state=None):
        state = state or self.theirs
        action = clock(len(state.legal_actions()) > 1, bot.step, state)
        name = self.named(action, state)
        state.apply_action(action)
        return name


class Clock:
    """Processor time, and how many real choices it went on."""

    seconds = choices = 0

    def __call__(self, is_real, function, *arguments):
        start = time.process_time()
        result = function(*arguments)
        self.seconds += (time.process_time() - start) * is_real
        self.choices += is_real
        return result


def hearts(tables, side, bot, clocks):
    """OpenSpiel's bot crashes while cards are passed, so our scripted bot passes for every seat."""
    tables.act("Left")
    tables.deal(0)
    while not tables.theirs.is_terminal():
        if tables.sent <= 4:
            move = choose(tables.referee, tables.ours, dict.fromkeys(range(4), "careful")).move
            line = write_move(tables.referee.rules, tables.ours, move)
        elif tables.ours.turn % 2 == side:
            line = tables.our_line(clocks[0])
        else:
            tables.send(f"play-card {tables.their_name(bot, clocks[1])}")
            continue
        tables.send(line)
        tables.act(*line.split()[1:])


def euchre(tables, side, bot, clocks):
    """OpenSpiel asks who goes alone after the discard, and we in the call. So its bot answers on a copy."""
    tables.theirs.apply_action(3)
    tables.deal(3)
    tables.act(Cards().names[tables.ours.variables["upcard"][0]])
    alone = False
    while not (state := tables.theirs).is_terminal():
        names = list(map(tables.named, state.legal_actions()))
        if "Alone" in names:
            tables.act("Alone" if alone else "Partner")
            continue
        if tables.ours.turn % 2 == side:
            command, *word = (line := tables.our_line(clocks[0])).split()
            tables.act(next((name for name in SUITS if [SUITS[name]] == word), word[0] if word else "Pass"))
        elif (name := tables.their_name(bot, clocks[1])) in SUITS:
            copy = state.clone()
            while (answer := tables.their_name(bot, clocks[1], copy)) not in ("Alone", "Partner"):
                pass
            line = f"{(command := 'call-alone' if answer == 'Alone' else 'call')} {SUITS[name]}"
        else:
            command = "pass" if name == "Pass" else tables.referee.moves(tables.ours)[0].command
            line = command if name == "Pass" else f"{command} {name}"
        alone |= command == "call-alone"
        tables.send(line)


LOADED = {name: machine.load(name) for name in ("hearts", "euchre")}
# How a hand is played, OpenSpiel's game, and its bot's constant of exploration, which goes by the size of the scores.
DUELS = {
    "hearts": (hearts, "hearts(qs_breaks_hearts=False)", 10.0),
    "euchre": (euchre, "euchre(stick_the_dealer=True,allow_lone_defender=False)", 2.0),
}


def duel(name, deals, their_playouts):
    """Each deal twice, with the sides changed. Gives our lead for each seat in each deal, and the two clocks."""
    play, theirs, exploration = DUELS[name]
    game, clocks, leads = pyspiel.load_game(theirs), (Clock(), Clock()), Counter()
    for seed in range(deals):
        for side in (0, 1):
            rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
            policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
            bot = pyspiel.ISMCTSBot(seed, rollouts, exploration, their_playouts, -1, policy, False, True)
            play(tables := Tables(name, game, seed), side, bot, clocks)
            paid = tables.theirs.returns()
            leads[seed] += (sum(paid[side::2]) - sum(paid[1 - side :: 2])) / 4
    return list(leads.values()), [clock.seconds / clock.choices for clock in clocks]


def against_open_spiel(scratch):
    for name in DUELS:
        with one_core():
            duel(name, 1, 10)  # compiles
            _, (us, them) = duel(name, 10, PLAYOUTS)
            figures = f"{PLAYOUTS / us:,.0f} against {PLAYOUTS / them:,.0f}"
            yield Result(f"{name}, playouts a second against ISMCTSBot", them / us, figures, at_least=5)
            leads, (us, them) = duel(name, DEALS, round(PLAYOUTS * us / them))
        what = f"{name}, points ahead of ISMCTSBot a hand, at {us * 1e3:.1f} and {them * 1e3:.1f} ms a choice"
        yield lead(what, leads, at_least=1)


def at_blackjack(scratch):
    rules = referee_of(machine.load("blackjack")).rules
    trial = Trial(rules, ("search:200",), seed=1)
    (seat,) = Simulator().run([trial], 10 * DEALS).summary()["seats"]
    low, high = seat["payoff"]["ci95"]
    figures = f"{seat['payoff']['mean']:+.3f} a stake, from {low:+.3f} to {high:+.3f}"
    yield Result("blackjack, what a stake surely returns to search", 1 + low, figures, at_most=1)


def rounds_of_blackjack(scratch):
    rules, seconds = referee_of(machine.load("blackjack")).rules, {}
    for engine, rounds in (("native", 2000), ("python", 200)):
        simulator, trial = Simulator(engine, jobs=1), Trial(rules, ("search:500",), seed=1)
        with one_core():
            simulator.run([trial], 1)  # compiles
            (clock := Clock())(True, simulator.run, [trial], rounds)
        seconds[engine] = clock.seconds / rounds
    figures = f"{1 / seconds['native']:,.0f} against {1 / seconds['python']:,.0f} rounds a second"
    yield Result(
        "blackjack with `search:500`, native against Python", seconds["python"] / seconds["native"], figures, at_least=1
    )


def memory(scratch):
    def megabytes(playouts):
        flags = "simulate", "leduc-poker", "--games", "1", "--seed", "1", "--jobs", "1", "--bots", f"search:{playouts}"
        done = subprocess.run(
            [sys.executable, "-c", PEAK_MEMORY, *CARDMACHINE, *flags], capture_output=True, check=True
        )
        return int(done.stdout) / 1024

    _, least, few, many = map(megabytes, (1, 1, 100_000, 1_000_000))  # the first run compiles
    figures = f"{many:.0f} MB against {few:.0f} MB, and {least:.0f} MB for one"
    yield Result("peak memory for 10 times the playouts", many / few, figures, at_most=10)


def lead(what, leads, at_least):
    """A lead counts in margins of its 95% interval, so one of 1 or more is beyond chance."""
    margin = 1.96 * stdev(leads) / sqrt(len(leads))
    figures = f"{mean(leads):+.2f} ± {margin:.2f} in {len(leads)} deals"
    return Result(f"{what}, in margins of error", mean(leads) / margin if margin else 0, figures, at_least)
