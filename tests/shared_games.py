"""Each bundled game is loaded once in a process, whichever test or command asks for it.

A `Game` never changes. A test that reaches inside one to change it has to take its own, from `load_afresh`.
"""

import os
import sys
from functools import lru_cache

from support import ROOT

from machine.base import bundled
from machine.session.loading import load_with_settings as load_afresh
from machine.session.save import format as save_format

enabled = True
_FILES = bundled.games() | bundled.house_rules()


def install():
    """Put `load` in the place of the product's loader, in every module that has imported that or will."""
    for name, module in list(sys.modules.items()):
        if name.startswith("machine") and getattr(module, "load_with_settings", None) is load_afresh:
            module.load_with_settings = load
    save_format._load_merged = lru_cache(100)(save_format._load_merged.__wrapped__)  # room for the saves of every game


def load(rules, house_rules, settings):
    house_rules, settings = tuple(house_rules), tuple(settings)
    is_shared = enabled and bundled.folder("rules") == ROOT / "rules" and all(map(_is_bundled, (rules, *house_rules)))
    return (_load_once if is_shared else load_afresh)(rules, house_rules, settings)


def _is_bundled(name):
    """Whether this can only mean a bundled file, and none that a test has written."""
    if name in _FILES:
        return not os.path.exists(name) and not os.path.exists(f"{name}.yaml")
    return name in map(str, _FILES.values())


@lru_cache(maxsize=400)
def _load_once(rules, house_rules, settings):
    return load_afresh(rules, house_rules, settings)
