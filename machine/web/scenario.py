"""A finished game as a feature file, in the steps of `docs/steps.md`."""

import os
from collections.abc import Iterator

from machine.base.text import printable
from machine.base.types import Type, written
from machine.console.record import choosing_steps, with_text
from machine.language.check.rules import Rules
from machine.play.state import State
from machine.session.loading import load_merged
from machine.session.match import referee_of
from machine.session.save.format import Saved, encode
from machine.session.transcript import Exchange, write_transcript
from machine.web.journal import Record


def scenario(record: Record, with_folders: bool) -> str:
    """Every command with its reply. Without `with_folders`, a rule file is named as if it lay beside the feature."""
    game = load_merged(record.rules, "rules")
    referee = referee_of(game)
    state, _ = referee.start(record.seed)
    files = [name for name in (record.choice.rules, *record.choice.house_rules) if os.path.isabs(name)]
    given = choosing_steps(record.choice, lambda name: name if with_folders or name not in files else _beside(name))
    if given:
        given.append(f"the seed {record.seed}")
    else:
        given = [with_text("the saved game", encode(Saved(game, state, {})).splitlines())]
    steps = [f"{'And' if number else 'Given'} {step}" for number, step in enumerate(given)]
    exchanges: list[Exchange] = []
    for player, line in record.moves:
        is_out_of_turn = player in state.asked and player != state.turn
        state, reply = referee.send(state, line) if player is None else referee.send_as(state, player, line)
        if is_out_of_turn and player is not None:  # a transcript would take it for the answer of the first who is asked
            steps += [
                *_transcript(exchanges),
                f'When player {player + 1} types "{line}"',
                "Then the command is accepted",
            ]
            exchanges = []
        else:
            exchanges.append((printable(line), reply.lines))
    steps += [*_transcript(exchanges), *_outcome(referee.rules, state)]
    notes = [f"# Keep {printable(os.path.basename(name))} beside this file." for name in files if not with_folders]
    body = [f"    {line}" for step in steps for line in step.split("\n")]
    lines = [*notes, printable(f"Feature: A game of {game.name}"), "", "  Scenario: As it was played", *body]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _transcript(exchanges: list[Exchange]) -> Iterator[str]:
    if exchanges:
        yield f"Then {with_text('the game goes like this', write_transcript([], exchanges))}"


def _outcome(rules: Rules, state: State) -> Iterator[str]:
    """Who won, and each player's open numbers, since the rules' messages need not say."""
    *others, last = [state.ids[winner] for winner in state.winners] or [""]
    if all(one.isalnum() for one in state.ids):
        winners = f"players {', '.join(others)} and {last} have" if others else f"player {last} has"
        yield f"And {winners if last else 'nobody has'} won"
        for name, store in rules.variables.items():
            if store.per_player and store.type is Type.NUMBER and store.seen_by == "everyone":
                for player, one in enumerate(state.ids):
                    value = state.variables[name][rules.holder(store, player, len(state.ids))]
                    yield f"And player {one}'s {name} is {written(value, store.type, rules.cards)}"


def _beside(path: str) -> str:
    return f"./{os.path.basename(path)}"
