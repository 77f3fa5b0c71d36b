"""An edit to `rules/` in a clone counts, however cardmachine was installed. `.ci/try-install` tries pip itself."""

import json
import shutil

import pytest
from support import ROOT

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
