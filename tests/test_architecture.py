"""The folder tree is the pipeline, and the imports keep to it."""

import ast
import re
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter

import pytest
from support import ROOT

import machine
import machine.casino
from machine.base import bundled
from machine.session.match import referee_of

LADDER = [
    "base",
    "language",
    "play",
    "native",
    "bots",
    "session",
    "console",
    "casino",
    "acceptance",
    "measure",
    "web",
    "cli",
]
STAGES = LADDER[:3]
LEADING_BACK = set()
MODULES = sorted((ROOT / "machine").rglob("*.py"))


@cache
def imports(path):
    names = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names += (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names += (f"{node.module}.{alias.name}" for alias in node.names)
    return names


def part(path):
    return path.relative_to(ROOT / "machine").parts[0].removesuffix(".py")


def importers(*libraries):
    return [path for path in MODULES if any(name.split(".")[0] in libraries for name in imports(path))]


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_imports_only_earlier_ones(stage):
    used = {
        name.split(".")[1]
        for path in MODULES
        if part(path) == stage
        for name in imports(path)
        if name.startswith("machine.") and name not in LEADING_BACK
    }
    assert used
    assert used <= set(STAGES[: STAGES.index(stage) + 1])


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions and under `TYPE_CHECKING` count too."""
    names = {".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path for path in MODULES}
    graph = {}
    for name, path in names.items():
        found = (one if one in names else one.rpartition(".")[0] for one in imports(path) if one not in LEADING_BACK)
        graph[name] = set(found) & names.keys()
    assert "machine.language.check.checker" in graph["machine.session.loading"]
    TopologicalSorter(graph).prepare()  # raises, naming the circle


def test_each_library_has_one_home():
    assert {part(path) for path in importers("yaml")} == {"read"}
    assert [path.name for path in importers("transitions")] == ["statechart.py"]
    assert {part(path) for path in importers("llvmlite")} == {"native"}
    assert {part(path) for path in importers("starlette", "uvicorn")} == {"web"}
    assert {part(path) for path in importers("jinja2", "markupsafe")} == {"measure", "web"}
    assert not importers("numba", "numpy")


def test_the_core_does_not_know_of_the_native_engine():
    users = {part(path) for path in MODULES if any(name.startswith("machine.native") for name in imports(path))}
    assert users and not users & {*STAGES, "console", "casino", "spec", "judge"}


def test_the_core_runs_no_text_as_code():
    for path in (path for path in MODULES if part(path) != "native"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        called = {
            node.func.id for node in ast.walk(tree) if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        }
        assert not called & {"eval", "exec", "compile", "__import__"}, path


def test_the_engine_knows_no_game():
    words = {option for game in bundled.games() for option in referee_of(machine.load(game)).rules.options}
    # Help texts give one option and one game as examples.
    for path in (path for path in MODULES if part(path) in (*STAGES, "console", "simulate", "native", "judge", "web")):
        found = set(re.findall(r"\w+", path.read_text(encoding="utf-8"))) & {word for word in words if "_" in word}
        assert not found, path


def test_the_public_surface():
    assert sorted(machine.__all__) == ["Event", "Game", "Match", "Refused", "Reply", "RuleError", "load", "restore"]
    assert sorted(machine.casino.__all__) == [
        "GameEngine",
        "GameEngineCallback",
        "LoggingCallback",
        "Player",
        "PlayingCard",
    ]
    public = [name for name in dir(machine.Match) if not name.startswith("_")]
    assert public == [
        "best_move",
        "copy",
        "moves",
        "over",
        "phase",
        "sample",
        "save",
        "send",
        "to_move",
        "turn",
        "view",
    ]


def test_piped_play_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "machine", "play"]
    done = subprocess.run(command, input="exit\n", capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "transitions" in imported
    assert not imported & {"behave", "llvmlite", "numpy", "matplotlib", "rich", "prompt_toolkit", "starlette"}
    assert not imported & {"machine.session.sample", "machine.session.replay"}
