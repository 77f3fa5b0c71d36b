"""An edit to `rules/` in a clone counts, however cardmachine was installed. `.ci/try-install` tries pip itself."""

import json
import re
import shutil

import pytest
from support import ROOT, cardmachine

import machine
from machine.base import bundled


@pytest.fixture
def clone(tmp_path):
    """A second clone, whose casino has another name."""
    home = tmp_path / "José's clone"
    shutil.copytree(ROOT / "rules", home / "rules")
    (home / "machine" / "base").mkdir(parents=True)
    (home / "machine" / "base" / "bundled.py").touch()
    rules = home / "rules" / "casino-21.yaml"
    rules.write_text(rules.read_text(encoding="utf-8").replace("name: casino-21", "name: edited"), encoding="utf-8")
    return home


@pytest.mark.parametrize("folder", [".", "rules/parts"])
def test_a_command_in_a_clone_uses_its_rules(clone, monkeypatch, folder):
    monkeypatch.chdir(clone / folder)
    assert machine.load("casino-21").name == "edited"
    assert bundled.steps() == ROOT / "steps"


def test_a_folder_that_only_has_rules_is_no_clone(clone, monkeypatch):
    shutil.rmtree(clone / "machine")
    monkeypatch.chdir(clone)
    assert machine.load("casino-21").name == "casino-21"


def test_a_package_that_pip_copied_from_a_clone_uses_its_rules_from_anywhere(clone, tmp_path, monkeypatch):
    site = tmp_path / "site-packages"
    (site / "machine" / "_data").mkdir(parents=True)
    (record := site / "cardmachine-0.1.0.dist-info").mkdir()
    (record / "direct_url.json").write_text(json.dumps({"url": clone.as_uri(), "dir_info": {}}))
    monkeypatch.setattr(bundled, "_PACKAGE", site / "machine")
    monkeypatch.setattr(bundled, "_INSTALLED", site / "machine" / "_data")
    monkeypatch.chdir(tmp_path)
    assert bundled.folder("rules") == clone / "rules"


def test_the_readmes_edit_breaks_the_requirements_that_it_shows(clone):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    old, new = re.search(r"```diff\n-(.*)\n\+(.*)\n```", readme).groups()
    shown = re.search(r"```text\n(.*?)```", readme, re.DOTALL)[1].splitlines()
    shutil.copytree(ROOT / "features", clone / "features")
    rules = clone / "rules" / "casino-21.yaml"
    original = (ROOT / "rules" / "casino-21.yaml").read_text(encoding="utf-8")
    rules.write_text(original.replace(old, new), encoding="utf-8")
    done = cardmachine("spec", "--rules", "casino-21", cwd=clone)
    assert (done.returncode, [line for line in done.stdout.splitlines() if "  FAILED  " in line]) == (1, shown)
