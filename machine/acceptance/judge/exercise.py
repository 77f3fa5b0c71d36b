"""An exercise: rules, the scenarios that hold under them, and games generated from them. It serves a whole class."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from machine.acceptance.judge import facts
from machine.acceptance.judge.blame import Blame, Requirement
from machine.acceptance.judge.generating import Generator, Script
from machine.acceptance.judge.hidden import Luck
from machine.acceptance.judge.model import EXIT, Model
from machine.acceptance.judge.output import Phrases
from machine.acceptance.judge.shortcuts import Shortcuts
from machine.acceptance.judge.terms import Terms, terms_in
from machine.acceptance.judge.tracing import traced
from machine.acceptance.spec.games import GameCache
from machine.acceptance.spec.reading import Scenario, read_features
from machine.acceptance.spec.requirements import ID, listed
from machine.acceptance.spec.running import Verdict, run_inside, run_scenario
from machine.acceptance.spec.sitting import Sitting
from machine.acceptance.spec.suite import Request, base_of, game_for, rules_for, tagged
from machine.acceptance.spec.vocabulary import definitions
from machine.base import bundled
from machine.base.faults import Faults, Location, RuleError
from machine.session.loading import Ruleset

PORTABLE = "portable"
GENERATED = "Generated games"

_OFTEN = 5


class Rulebook:
    """The rules that a program is held to, in each correct reading. Raises `RuleError`.

    The terms are looked for beside the user's `scenarios`, and then beside the bundled ones. With no terms, rules
    get their IDs from the scenarios that use them.
    """

    def __init__(self, choice: Ruleset, scenarios: Sequence[Scenario] = ()) -> None:
        self.choice = choice = choice._replace(rules=choice.rules or game_for(choice))
        self.rules = rules_for(choice)
        self.game = ""
        """The bundled game that the rules are, or vary."""
        with suppress(RuleError):
            self.game = base_of(self.rules)
        home = [bundled.folder("features") / self.game] if self.game else []
        self.terms = terms_in([*folders_of(scenarios), *(folder / PORTABLE for folder in home), *home]) or Terms()
        self.model = Model(self.rules, self.terms)
        self.models = [self.model]
        for path in self.terms.also_correct:
            with suppress(RuleError):  # a variant may have taken away what it changes
                self.models.append(
                    Model(rules_for(choice._replace(house_rules=(*choice.house_rules, path))), self.terms)
                )
        self.phrases = Phrases(self.rules, self.terms)
        self.is_varied = choice != Ruleset(self.game)
        ids = {} if self.terms.requirements else traced(_quick([*scenarios, *self.scenarios]), choice)
        self.blame = Blame(self.model, rules_for(Ruleset(self.game)) if self.game else None, ids)

    @cached_property
    def scenarios(self) -> list[Scenario]:
        """The bundled scenarios of the game that the rules are, or vary."""
        root = bundled.folder("features")
        return read_features([root / self.game], Faults(), shown_from=root.parent) if self.game else []

    @cached_property
    def changed(self) -> set[str]:
        """The IDs whose bundled scenarios these rules fail."""
        results = run_inside(_quick(self.scenarios), GameCache(self.choice), varied=True) if self.is_varied else []
        return {name for one in results if one.verdict is Verdict.FAILED for name in one.scenario.requirements}

    def stays_inside(self, commands: Sequence[str]) -> bool:
        """Whether these commands meet no case that the exercise leaves open."""
        sent = commands[: commands.index(EXIT)] if EXIT in commands else commands
        return sum(1 for _ in self.model.play(sent, Luck())) > len(sent)


class Exercise:
    """All that can be worked out before any program is run. Raises `RuleError` for rules that cannot be used.

    With features of the user's own, and neither rules nor terms, there is no `rulebook`: only the scenarios judge.
    """

    def __init__(self, request: Request) -> None:
        definitions()
        self.faults, variation = Faults(), request.variation
        self.shelf = GameCache(variation)
        self.rulebook: Rulebook | None = None
        self.has_terms = True
        """Whether the scenarios' IDs are those that the terms name."""
        if request.features:
            every = read_features(request.features, self.faults)
            scenarios = self._portable(every)
            self.has_terms = terms_in(folders_of(every)) is not None
            if any(variation) or self.has_terms:
                self.rulebook = Rulebook(variation._replace(rules=variation.rules or self._game_of(scenarios)), every)
        else:
            self.rulebook = Rulebook(variation)
            scenarios = [one for one in self.rulebook.scenarios if PORTABLE in one.tags]
        dry_runs = [(one, run_scenario(one, Sitting(one.path.parent, self.shelf), True)) for one in scenarios]
        self.commands = {id(scenario): list(result.commands) for scenario, result in dry_runs}
        """What each scenario types, by its `id`."""
        self.is_bundled = not request.features
        if self.rulebook and self.is_bundled and self.rulebook.is_varied:
            fits = self.rulebook.stays_inside
            scenarios = [one for one, dry in dry_runs if dry.verdict is Verdict.PASSED and fits(dry.commands)]
        self.set_aside = len(dry_runs) - len(scenarios)
        """How many bundled scenarios do not hold under these rules."""
        self.scripts: list[Script] = []
        if self.rulebook and self._wants_games(request.tags):
            self.scripts = list(Generator(self.rulebook.model).scripts())
        chosen = tagged(
            [*scenarios, *map(self._stand_in, self._borne_out())], request.tags, self.faults, ["@generated"]
        )
        self.scenarios = [one for one in chosen if not one.rule]
        self.generated = {one.rule: one for one in chosen if one.rule}
        """For each requirement that the generated games test, a scenario that stands for them in reports."""
        self.is_narrowed = bool(request.tags)

    @cached_property
    def requirements(self) -> dict[str, str]:
        """Each requirement's name and meaning, in the order of the reports."""
        found = {name: one.feature for one in [*self.generated.values(), *self.scenarios] for name in one.requirements}
        ids = {name: self.meaning(Requirement(name, one.meaning)) for name, one in listed().items() if name in found}
        return ids | {name: about for name, about in found.items() if name not in ids}

    @cached_property
    def start(self) -> list[str]:
        """A script of one command that starts a game."""
        written = [self.commands[id(one)][:1] for one in self.scenarios]
        firsts = [*([turn.line] for script in self.scripts for turn in script.turns[1:] if turn.accepted), *written]
        return next((first for first in firsts if first and EXIT not in first), [])

    def meaning(self, requirement: Requirement) -> str:
        """A requirement in words, which say so if these rules change it."""
        changed = self.rulebook and requirement.name in self.rulebook.changed
        return f"Changed by these rules, from: {requirement.meaning}" if changed else requirement.meaning

    @cached_property
    def shortcuts(self) -> Shortcuts:
        """Short ways to each kind of turn."""
        assert self.rulebook
        return Shortcuts(self.rulebook.model, self.scripts)

    def _wants_games(self, tags: Sequence[str]) -> bool:
        """Whether the tags leave anything for generated games to test."""
        assert self.rulebook
        names = ["a rule", *(name for _, ids in self.rulebook.terms.requirements for name in ids)]
        return bool(tagged([self._stand_in(Requirement(name, "")) for name in names], tags, Faults()))

    def _portable(self, scenarios: list[Scenario]) -> list[Scenario]:
        portable = [one for one in scenarios if PORTABLE in one.tags]
        if 0 < len(portable) < len(scenarios):
            problem = f"only the scenarios tagged @{PORTABLE} are run: {len(portable)} of {len(scenarios)}"
            self.faults.warn(Location("--program"), problem)
        return portable or scenarios

    def _game_of(self, scenarios: Sequence[Scenario]) -> str:
        """The game that the first scenario names."""
        if not scenarios:
            return ""
        sitting = Sitting(scenarios[0].path.parent, self.shelf)
        run_scenario(scenarios[0], sitting)
        return sitting.choice.rules

    def _borne_out(self) -> list[Requirement]:
        if not self.rulebook or not self.scripts:
            return []
        blame, opening = self.rulebook.blame, self.scripts[0].turns[0]
        found: dict[str, Requirement] = {}
        sure, scripts = set[str](), Counter[str]()
        for script in self.scripts:
            own = {name: one for turn in script.turns for name, one in blame.borne_out(turn).items()}
            found |= own
            scripts.update(own.keys())
            sure.update(name for turn in script.known for name in blame.borne_out(turn))
        # What only a lucky shuffle brings about still fails a program that gets it wrong, but is not waited for.
        found = {name: one for name, one in found.items() if name in sure or scripts[name] >= _OFTEN}
        always = (one for fact in (facts.NOISE, facts.EXITING) for one in blame.broken(opening, frozenset({fact})))
        return list((found | {one.name: one for one in always}).values())

    def stand_in(self, name: str) -> Scenario:
        """The scenario that stands for the generated games in a requirement's report."""
        return self.generated.get(name) or self._stand_in(Requirement(name, self.requirements.get(name, name)))

    def _stand_in(self, requirement: Requirement) -> Scenario:
        assert self.rulebook
        tags = frozenset({PORTABLE, "generated", *filter(ID.fullmatch, [requirement.name])})
        at = requirement.at or self.rulebook.rules.at
        return Scenario(GENERATED, self.meaning(requirement), Path(at.file), at, tags, (), rule=requirement.name)


def folders_of(scenarios: Sequence[Scenario]) -> list[Path]:
    """The folders that hold these scenarios."""
    return list(dict.fromkeys(one.path.parent for one in scenarios))


def _quick(scenarios: Sequence[Scenario]) -> list[Scenario]:
    """The scenarios that start no process."""
    return [one for one in scenarios if not any("separate program" in step.name for step in one.steps)]
