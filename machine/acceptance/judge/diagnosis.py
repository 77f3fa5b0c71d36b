"""From many slips to few faults, each with the requirement that it breaks and its shortest script."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from machine.acceptance.judge import facts
from machine.acceptance.judge.blame import Requirement
from machine.acceptance.judge.exercise import Exercise, Rulebook
from machine.acceptance.judge.facts import Facts
from machine.acceptance.judge.findings import Finding
from machine.acceptance.judge.model import LATER_GAME
from machine.acceptance.judge.runs import Runner, ScriptRun, Slip, first_word, with_exit
from machine.acceptance.judge.shrinking import Shrinker

_PLAIN_TO_SEE = {
    facts.REFUSED,
    facts.ACCEPTED,
    facts.UNKNOWN,
    facts.IMPOSSIBLE,
    facts.NOISE,
    facts.BAD_SHUFFLE,
    facts.CRASH,
}
_LINES_QUOTED, _CHARACTERS_QUOTED = 3, 100


class Diagnosis(NamedTuple):
    """One fault. Unless it `is_sure`, the IDs of a scenario that fails on it replace the requirement named here."""

    finding: Finding
    is_sure: bool
    related: list[str]
    """The requirements that the terms name for it."""


def diagnosed(exercise: Exercise, runner: Runner, slips: Iterable[Slip]) -> dict[object, Diagnosis]:
    """A diagnosis for each symptom among `slips`."""
    alike: dict[object, list[Slip]] = {}
    for slip in sorted(slips, key=_script_cost):
        alike.setdefault(key_of(slip), []).append(slip)
    shrinker, found = Shrinker(exercise, runner), dict[object, Diagnosis]()
    faults: dict[object, Diagnosis] = {}
    for key, group in alike.items():
        broken = {name for one in found.values() for name in one.finding.requirements}
        diagnosis = _diagnosis(runner.rulebook, group, broken)
        same = [one for one in found.values() if one.related[0] == diagnosis.related[0] and group[0].is_shuffled]
        if same:  # a script that depends on luck would add nothing to the shorter one
            faults.setdefault(_fault_of(diagnosis, group[0]), same[0])
        if _fault_of(diagnosis, group[0]) not in faults:
            diagnosis = _diagnosis(runner.rulebook, [*group, *shrinker.shorter(group[0])], broken)
        found[key] = faults.setdefault(_fault_of(diagnosis, group[0]), diagnosis)
    return found


def _script_cost(slip: Slip) -> tuple[bool, int]:
    """A sort key: scripts with no shuffle first, since they show the fault in every run, and then the shortest."""
    return slip.is_shuffled, len(slip.commands)


def _fault_of(diagnosis: Diagnosis, slip: Slip) -> object:
    """A key shared by the symptoms that break one requirement in one way, which are reported as one fault."""
    return diagnosis.related[0], slip.kind - {facts.WORDING}


def blamed(rulebook: Rulebook, slip: Slip, ignoring: Facts | None = frozenset()) -> list[Requirement]:
    """What a slip breaks, `ignoring` some facts of its position, or with `None` all of them."""
    known, position = facts.of_the_turn(rulebook.model, slip.turn), facts.of_the_position(rulebook.model, slip.turn)
    known = frozenset() if slip.kind & {facts.EXITING, facts.NOISE} else known
    return rulebook.blame.broken(slip.turn, slip.kind | known - (position if ignoring is None else ignoring))


def _diagnosis(rulebook: Rulebook, slips: Sequence[Slip], broken: set[str]) -> Diagnosis:
    """The diagnosis of slips with one symptom. It blames a feature of the position only if they all share it."""
    slip, earlier_game = min(slips, key=_script_cost), frozenset({LATER_GAME})
    # After a shuffle, a fault can hide by chance from the run that would have cleared the earlier game.
    is_known = slip.is_shuffled and blamed(rulebook, slip, earlier_game)[0].name in broken
    for ignoring in (frozenset(), earlier_game, None)[is_known:]:
        if len({blamed(rulebook, one, ignoring)[0] for one in slips}) == 1:
            break
    first, *others = blamed(rulebook, slip, ignoring)
    place = f"{first.at.file}:{first.at.line}" if first.at else ""
    varies = slip.is_shuffled and facts.BAD_SHUFFLE not in slip.kind
    finding = Finding([first.name], slip.problem, slip.commands, slip.expected, slip.actual, place, varies)
    is_sure = bool(slip.kind & _PLAIN_TO_SEE or first.at) or first != blamed(rulebook, slip, None)[0]
    return Diagnosis(finding, is_sure, [one.name for one in (first, *others)])


def key_of(slip: Slip) -> object:
    """What a slip's diagnosis is filed under."""
    return (slip.symptom, len(slip.turn.line.split())) if facts.BAD_SHUFFLE in slip.kind else slip.symptom


def noise_in(runs: Sequence[ScriptRun]) -> Iterator[Slip]:
    """One slip for a prompt, one for an echo, and one for any other lines that are no part of a reply."""
    kinds: dict[str, list[tuple[int, str, ScriptRun]]] = {}
    for run in runs:
        for number, noise in run.reading.noise:
            is_echo = noise.text in run.commands[max(number - 1, 0) : number]
            kinds.setdefault("prompt" if noise.is_prompt else "echo" if is_echo else "extra", []).append(
                (number, noise.text, run)
            )
    for kind, found in kinds.items():
        found.sort(key=lambda one: (one[0], not all(turn.accepted for turn in one[2].reading.turns[: one[0] + 1])))
        number, text, run = found[0]
        samples = {first_word(text): text for _, text, _ in reversed(found)}
        texts = [f"`{text[:_CHARACTERS_QUOTED]}`" if text else "a blank line" for text in samples.values()]
        problem = {
            "prompt": f"The program prints a prompt, `{text}`. Piped input should get none.",
            "echo": "The program echoes its commands. Piped input should get no echo.",
            "extra": f"The program prints extra lines, such as {' and '.join(texts[:_LINES_QUOTED])}.\n"
            "If they are for debugging, remove them or print them on standard error.",
        }[kind]
        problem += "\nAll else was judged as if this were not printed."
        commands = with_exit(run.commands[:number])
        yield Slip(commands, run.reading.turns[0], frozenset({facts.NOISE, kind}), problem, stops=False)
