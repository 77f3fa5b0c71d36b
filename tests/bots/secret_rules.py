"""The parity tests' random rule files, with secrets: hidden stores, private messages and a masked phase."""

import random

import yaml
from native.random_rules import random_rules

_SHOWN = ["c", "some", "c.rank", "c.suit", "c.colour", "len(some)", "lit", "player", "mine", "marks", "trump", "queue"]


def secret_rules(seed):
    """The text of a rule file whose only bot is `random`."""
    rules, choice = yaml.safe_load(random_rules(seed)), random.Random(seed).choice
    del rules["strategies"]
    piles, variables = rules["piles"], rules["variables"]
    piles["hand"]["seen_by"] = "owner"
    piles["kept"]["seen_by"] = choice(["owner", "nobody"])
    piles["slots"]["seen_by"] = choice(["owner", "everyone"])
    piles["heap"] = choice([{"seen_by": "everyone"}, {"seen_by": "nobody", "top_seen_by": "everyone"}])
    for name in ("mine", "marks", "shared"):
        variables[name]["seen_by"] = choice(["owner", "everyone"])
    # These sum up the play so far, so that only the true world could show the same.
    variables["stirred"]["seen_by"] = "nobody"
    variables["total"] = {"start": 0, "seen_by": choice(["nobody", "nobody", "everyone"])}
    rules["phases"]["asking"] |= choice([{}, {"at_once": True}, {"seen_as": "turn"}])

    def text():
        return " ".join(f"{word} {{{choice(_SHOWN)}}}" for word in ("a", "b")[: choice([1, 2])])

    rules["messages"] = {
        "noted(card c, cards some)": {"to": "player", "text": text(), "others": choice(["unseen", text()])},
        "laid(card c, cards some)": {"text": {"one": "{noted(c, some)}!", "two": {"when": "lit", "text": text()}}},
        "status": {"to": "player", "text": choice(["{hand}", "{len(hand)}", "{[c.suit for c in kept]}"])},
    }
    rules["transitions"]["lay"]["do"].insert(0, "say(laid(card, first(1, hand)))")
    return yaml.safe_dump(rules, sort_keys=False, width=10_000)
