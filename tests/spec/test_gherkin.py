"""Gherkin is read as Cucumber reads it. Its parser, gherkin-official 43, reads these inputs so, except where noted."""

import pytest

from machine.acceptance.spec.features import read_features
from machine.base.faults import Faults

STEP = "Given the seed 2\n"


@pytest.fixture
def read(feature):
    def scenarios(text):
        found = read_features([feature(text)], faults := Faults())
        assert not faults.in_order()
        return found

    return scenarios


@pytest.mark.parametrize("prose", ["Rules: see the wiki", "Examples: see below", "Scenarios: all", "Backgrounds: none"])
def test_prose_that_looks_like_a_heading_is_prose(read, prose):
    (scenario,) = read(f"# Language: English\nFeature: F\n{prose}\nRule: R\n{prose}\nScenario: S\nRules: few\n{STEP}")
    assert [step.name for step in scenario.steps] == ["the seed 2"]


def test_a_list_in_a_features_description_is_prose(read):
    assert len(read(f"Feature: F\n- When the stock is empty\n* the game is over\nScenario: S\n{STEP}")) == 1


def test_tags_need_no_space_between_them(read):
    (scenario,) = read(f"@A-1\nFeature: F\n@B-1@C-1 # @D-1\nScenario: S\n{STEP}@ui/table\nExamples:\n|n|\n|1|")
    assert scenario.requirements == ("A-1", "B-1", "C-1") and "ui/table" in scenario.tags


def test_examples_make_an_outline_of_a_scenario(read):
    found = read(
        f"Feature: F\nBackground:\n{STEP}Scenario: Of <n>\nGiven <n> players\n"
        f"Examples:\nThe least and the most.\n| n |\n| 2 | # the least\n| 4 |\nScenario: Last\n{STEP}"
    )
    assert [(one.name, [step.name for step in one.steps]) for one in found] == [
        ("Of 2", ["the seed 2", "2 players"]),
        ("Of 4", ["the seed 2", "4 players"]),
        ("Last", ["the seed 2", "the seed 2"]),
    ]


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        ('```text\n"""\n# kept\n```', '"""\n# kept'),
        ('  """\n    more\nless\n  """', "  more\nless"),
        ('"""\n\\"\\"\\" a\n"""', '""" a'),
        ("```\n\\`\\`\\`\n```", "```"),
    ],
)
def test_doc_strings(read, lines, text):
    assert read(f"Feature: F\nScenario: S\nWhen I type:\n{lines}")[0].steps[0].text == text


def test_escapes_in_cells(read):
    (scenario,) = read("Feature: F\nScenario: S\nWhen I type:\n" + r"| a\|b | \\| \n x | \t || \\n |")
    assert scenario.steps[0].table.headings == ["a|b", "\\", "\n x", r"\t", "", r"\n"]


def test_the_longest_keyword_of_a_language_is_taken(read):
    (scenario,) = read(f"#language : fr\nFonctionnalité: F\nScénario: S\nSoit the seed 1\nEt que {STEP[6:]}")
    assert [step.name for step in scenario.steps] == ["the seed 1", "the seed 2"]


def test_what_only_behave_reads_is_still_read(read):
    """Not as Cucumber: features and recordings hold these, and the second is how JSON spells three quotes."""
    (scenario,) = read(
        'Feature: F\nScenario: S\ngiven <n> players\nand x:\n"""\n"a\\"\\"\\""\n"""\nExamples:\n|n|\n|2|'
    )
    assert [(step.name, step.text) for step in scenario.steps] == [("2 players", None), ("x:", r'"a\"\"\""')]


@pytest.mark.parametrize(
    "steps", ["When I type:\n| a\\nb |", 'Then the reply does not mention "<x>"\nExamples:\n| x |\n| a\\nb |']
)
def test_a_line_break_where_none_can_be_is_named(result_of, steps):
    assert r"what \n in a cell stands for" in str(result_of(f'Given the game "crazy-eights"\n{steps}').failure)
