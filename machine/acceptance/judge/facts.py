"""A turn, and what was wrong with its reply, as short phrases. `exercise.yaml` names requirements by them."""

import re
from collections.abc import Iterator

from machine.acceptance.judge.model import ExpectedLine, Model, Turn
from machine.acceptance.judge.reader import Difference
from machine.base.text import counted
from machine.base.types import Type

Facts = frozenset[str]

REFUSED, ACCEPTED, UNKNOWN = "wrongly refused", "wrongly accepted", "unknown"
IMPOSSIBLE, BAD_SHUFFLE = "impossible card", "bad shuffle"
EXITING, NOISE, CRASH, WORDING = "exit", "noise", "crash", "wording"
NUMBER = "number"

_NUMBER = re.compile(r"(?<![\w-])-?\d{1,18}\b")


def of_the_turn(model: Model, turn: Turn) -> Facts:
    """What the rules did, and in what position."""
    word, *arguments = turn.line.split() or [""]
    facts = {f"command {word if word in model.rules.commands else UNKNOWN}"} if word else set()
    facts |= {counted(len(arguments), "argument"), *([] if turn.accepted else ["refusal"])}
    facts |= {f"{'holds' if held else 'fails'} {clause}" for clause, held in turn.trace}
    return turn.history.union(facts, (f"fires {rule.name}" for rule in turn.fired), of_the_position(model, turn))


def of_the_position(model: Model, turn: Turn) -> Facts:
    """The facts that may have nothing to do with a fault that shows in this turn."""
    cards = model.rules.cards
    tops = (f"on {cards.ranks[cards.rank_of[card]]}" for card in model.top_cards(turn.before))
    return turn.history.union(tops, (f"low {pile}" for pile in model.running_low(turn)))


def of_the_difference(model: Model, difference: Difference, status_before: list[str]) -> Facts:
    """How the program's reply departs from the rules'."""
    turn, said, instead = difference.turn, difference.said, set(difference.messages)
    if difference.card:
        return frozenset({IMPOSSIBLE})
    is_first, refusals = said == turn.said[0], model.refusals
    if is_first and "unknown_command" in instead and said.message != "unknown_command":
        return frozenset({UNKNOWN})
    adds = {f"adds {name}" for name in instead - {said.message, *(one.message for one in turn.said if one.is_prompt)}}
    if turn.accepted and turn.number and is_first and not difference.is_wording:
        stands = bool(status_before) and difference.actual[-len(status_before) :] == status_before
        if (instead and instead <= refusals) or stands or (turn.prompt and not (status_before or difference.goes_on)):
            return frozenset({REFUSED, *(adds if instead <= refusals else ())})
    played_on = bool(adds and not instead & refusals) if instead else bool(difference.goes_on and status_before)
    if not turn.accepted and is_first and not difference.is_wording and played_on:
        return frozenset({ACCEPTED})
    return frozenset({f"says {said.message}", f"line {said.number}", *adds, *[WORDING] * difference.is_wording})


def of_the_line(model: Model, turn: Turn, said: ExpectedLine, actual: str) -> Facts:
    """If the line `actual` differs from `said` only in a number: the ranks that it shows, and what that number is."""
    if _NUMBER.sub("", said.text) != _NUMBER.sub("", actual):
        return frozenset()
    pairs = zip(_NUMBER.findall(said.text), _NUMBER.findall(actual), strict=False)
    return _of_a_number(model, turn, said, next((int(one) for one, other in pairs if one != other), None))


def _of_a_number(model: Model, turn: Turn, said: ExpectedLine, number: int | None) -> Facts:
    cards, facts = model.rules.cards, {NUMBER}
    kinds = model.rules.messages[said.message].parameters
    for field, value in turn.events[said.event].fields.items():
        if kinds.get(field) is Type.CARD and value in cards.names:
            facts.add(f"shows {cards.ranks[cards.rank_of[cards.names.index(value)]]}")
    for name, values in turn.state.variables.items() if len(kinds) < 2 and len(facts) == 1 else ():
        pairs = zip(turn.before.variables[name], values, strict=False)
        signs = {
            (new > old) - (new < old) for old, new in pairs if type(old) is int and number is not None and new == number
        }
        facts |= {f"{name} {('stays', 'rises', 'falls')[sign]}" for sign in signs if len(signs) == 1}
    return frozenset(facts)


def possible_differences(model: Model, turn: Turn) -> Iterator[Facts]:
    """The ways in which a program could get this turn wrong, and so what a right reply bears out."""
    if all(said.any_wording for said in turn.said):
        return
    if turn.number:
        yield frozenset({REFUSED if turn.accepted else ACCEPTED})
    if turn.move:
        yield frozenset({UNKNOWN})
    if turn.reads and turn.accepted:
        yield frozenset({IMPOSSIBLE})
    if turn.shuffles:
        yield frozenset({BAD_SHUFFLE})
    for said in turn.said:
        if not said.any_wording:
            yield (line := frozenset({f"says {said.message}", f"line {said.number}"}))
            for number in _NUMBER.findall(said.text)[-1:] if not said.is_prompt else ():
                yield line | _of_a_number(model, turn, said, int(number))
