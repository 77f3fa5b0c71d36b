"""What many tests need: rule files in a scratch folder, and the command line."""

import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

import machine

ROOT = Path(__file__).resolve().parent.parent


def write(folder, text, name="variant.yaml"):
    path = folder / name
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def variant(folder, text, base="crazy-eights"):
    """A file whose first line extends `base`, so that `text` starts on line 2."""
    return write(folder, f"extends: {base}\n" + dedent(text).lstrip("\n"))


def faults(rules, *arguments, **keywords):
    """The errors for which loading is refused."""
    with pytest.raises(machine.RuleError) as refusal:
        machine.load(rules, *arguments, **keywords)
    return [fault for fault in refusal.value.faults if not fault.warning]


def cardmachine(*arguments, stdin="", **keywords):
    command = [sys.executable, "-m", "machine", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=120, **keywords)
