"""Well-typed rule files made at random, so that the engines meet combinations that nobody thought to write."""

import random
import re

import yaml

_LEAVES = {
    "number": ["0", "1", "2", "-3", "7", "total", "mine", "len(hand)", "len(heap)", "len(players)"],
    "flag": ["true", "false", "lit"],
    "card": ["AH", "3S", "QD"],
    "rank": ["low", "K"],
    "suit": ["H", "S"],
    "player": ["player", "seat(1)"],
    "pile": ["hand", "hand", "heap", "kept"],
    "cards": ["hand", "hand", "heap", "[AH, 2S, KD]"],
}
_FORMS = {
    "number": [
        *(f"(<number> {sign} <number>)" for sign in "+-*"),
        "(<number> // (1 + <number> % 3))",
        "(<number> % -5)",
        "min(<number>, <number>)",
        "max(<number>, -<number>)",
        "worth[<rank>]",
        "worth[<rank>]",
        "len(<cards>)",
        "<player>.mine",
        "<player>.seat",
        "sum(<number> for @card in <cards>)",
        "sum(<number> for @number in numbers(1, <number> % 4))",
        "len(@card for @card in <cards> if <flag>)",
        "max(<number> for @player in players)",
        "(min(<number> for @card in hand) if len(hand) > 0 else 0)",
        "(<number> if <flag> else <number>)",
    ],
    "flag": [
        *(f"(<number> {sign} <number>)" for sign in ("==", "<", ">=")),
        *(f"(worth[<card>.rank] {sign} <number>)" for sign in ("!=", "<=", ">")),
        "(<number> < worth[<card>.rank])",
        "(<card>.rank == <rank>)",
        "(<suit> != <card>.suit)",
        "(<card>.suit == trump)",
        "(<card> == <card>)",
        "(<card> in <cards>)",
        "(<card>.rank in [A, 2, Q])",
        "(<player> == <player>)",
        "(<flag> and <flag>)",
        "(<flag> or <flag>)",
        "(not <flag>)",
        "(<flag> if <flag> else <flag>)",
        "any(<flag> for @card in <cards>)",
        "all(<flag> for @card in <cards> if <flag>)",
        "any(<flag> for @player in players)",
    ],
    "card": ["(<card> if <flag> else <card>)"],
    "rank": ["<card>.rank"],
    "suit": ["<card>.suit"],
    "player": ["<player>.next", "<player>.previous", "seat(1 + <number> % len(players))"],
    "pile": ["<player>.kept"],
    "cards": ["<pile>", "[@card for @card in <cards> if <flag>]"],
}
_EFFECTS = [
    "stir(<number>)",
    "stir(<number>)",
    "total = <number> % 11",
    "<player>.mine += <number> % 7",
    "lit = <flag>",
    "trump = <suit>",
    "turn_to(<player>)",
    "reverse()",
    "shuffle(<pile>)",
    "shuffle(stock)",
    "draw(<pile>)",
    "draw(hand)",
    "move([@card for @card in hand if <flag>], heap)",
    "move([@card for @card in hand if <flag>], player.next.kept)",
    "move(kept, <pile>)",
    "say(noted(<card>, <cards>))",
    "win(<player>)",
]
# Each of these takes some pile's quicker form away, so a file has only a few of them.
_READING_ORDER = [
    ("card", "(heap.top if len(heap) > 0 else AH)"),
    ("card", "(hand.bottom if len(hand) > 0 else 2H)"),
    ("card", "heap.top"),
    ("flag", "(first(@card for @card in <cards> if <flag>) in heap)"),
    ("flag", "(low in [<rank> for @card in <cards>])"),
    ("pile", "(<pile> if <flag> else <pile>)"),
    ("effect", "move(heap, stock)"),
    ("effect", "bury([@card for @card in hand if <flag>], heap)"),
    ("effect", "fill(<pile>, [AH, 2S])"),
    ("effect", "clear(<pile>)"),
]


class _Author:
    def __init__(self, seed):
        self.random, self.locals = random.Random(seed), 0
        self.forms = {kind: forms[:] for kind, forms in (_FORMS | {"effect": _EFFECTS}).items()}
        for kind, form in self.random.sample(_READING_ORDER, self.random.randrange(5)):
            self.forms[kind].append(form)

    def expression(self, kind, scope, depth=3):
        named = [name for name, its_kind in scope.items() if its_kind == kind]
        if named and self.random.random() < (0.7 if kind == "card" else 0.3):
            return self.random.choice(named)
        if depth <= 0 or self.random.random() < 0.15:
            return self.random.choice(_LEAVES[kind] + named)
        return self.filled(self.random.choice(self.forms[kind]), scope, depth - 1)

    def filled(self, form, scope, depth):
        """`form` with an expression for each `<type>`, and a new local for `@type`."""
        inside = scope
        for kind in ("card", "number", "player"):
            if f"@{kind}" in form:
                self.locals += 1
                inside = scope | {f"x{self.locals}": kind}
                form = form.replace(f"@{kind}", f"x{self.locals}")
        text = ""
        while hole := re.search(r"<(\w+)>", form):
            before, form = form[: hole.start()], form[hole.end() :]
            is_source = " for " in before and " in " in before and not before.endswith(" if ")
            text += before + self.expression(hole[1], scope if is_source else inside, depth)
        return text + form

    def effects(self, scope, depth=2):
        effects = []
        for _ in range(self.random.randint(1, 3)):
            self.locals += 1
            name, roll = f"x{self.locals}", self.random.randrange(12) if depth else 11
            if roll == 0:
                effects.append({f"if {self.expression('flag', scope)}": self.effects(scope, depth - 1)})
                effects.append({"else": self.effects(scope, depth - 1)})
            elif roll == 1:
                header = f"for {name} in {self.expression('cards', scope)}"
                effects.append({header: self.effects(scope | {name: "card"}, 0)})
            elif roll == 2:
                effects.append({f"repeat {self.expression('number', scope)} % 3": self.effects(scope, depth - 1)})
            elif roll == 3:
                kind = self.random.choice(["number", "card", "cards", "player"])
                effects.append(f"let {name} = {self.expression(kind, scope)}")
                scope = scope | {name: kind}
            else:
                effects.append(self.filled(self.random.choice(self.forms["effect"]), scope, 2))
        return effects


def random_rules(seed):
    """The text of a rule file with the bots `random` and `sly`."""
    author = _Author(seed)
    one, two = {"card": "card"}, {"cards": "cards"}
    guard = author.expression("flag", {"c": "card", "n": "number"})
    value = author.expression("number", {"some": "cards"})
    author.forms["flag"] += ["good(<card>, <number>)", "good(<card>, worth[<card>.rank])"]
    author.forms["number"].append("(rated(<cards>) % 13)")
    lay_when, lay_if = author.expression("flag", one), author.expression("flag", one)
    author.forms["flag"].append("can(lay)")
    author.forms["effect"].remove("say(noted(<card>, <cards>))")
    reaction = author.effects({"c": "card", "some": "cards"}, 1)
    author.forms["effect"].append("say(noted(<card>, <cards>))")

    def move(command, scope, *first, **more):
        return {"from": "turn", "command": command, "do": [*first, *author.effects(scope)], "to": "after", **more}

    rules = {
        "players": {"min": 1, "max": 4},
        "options": {"low": 2},
        "allowed": {"low": {"type": "rank"}},
        "constants": {
            "worth": dict(
                zip(["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"], range(1, 14), strict=True)
            )
        },
        "decks": {"pack": author.random.choice(["AH..KH AD..KD AS..KS"] * 3 + ["AH..6H AH..6H QD QD AS..6S AS..6S"])},
        "piles": {"stock": {}, "heap": {"seen_by": "everyone"}}
        | {name: {"per": "player", "seen_by": "everyone"} for name in ("hand", "kept")},
        "variables": {"total": 0, "lit": {"start": False, "lasts": "turn"}, "trump": {"type": "suit"}, "turns": 0}
        | {name: {"per": "player", "start": 0} for name in ("mine", "stirred")},
        "commands": {
            "start": {"by": "table", "takes": {"n": "number"}},
            "lay": {"takes": {"card": {"from": "hand"}}},
            "pair": {"takes": {"cards": {"from": "hand", "count": 2}}},
            "wait": {},
        },
        "guards": {"good(card c, number n)": guard},
        "values": {"rated(cards some)": value},
        "actions": {
            "stir(number n)": "stirred = (stirred * 31 + n) % 1000003",
            "draw(pile target)": [{"if len(stock) > 0": ["stir(worth[stock.top.rank])", "move(stock.top, target)"]}],
        },
        "phases": {"setup": {}, "turn": {"prompt": "status"}, "after": {}, "over": {"ending": True}},
        "transitions": {
            "start": {
                "from": "setup",
                "command": "start",
                "do": ["new_game(n)", "fill(stock, pack)", "shuffle(stock)", "deal(4, stock, hand)", "draw(heap)"],
                "to": "turn",
            },
            "keep": move("lay", one, "move(card, kept)", when=lay_when),
            "lay": move("lay", one, "move(card, heap)", require={"fits": lay_if}),
            "pair": move("pair", two, "move(cards, kept)", require={"fits": author.expression("flag", two)}),
            "wait": move("wait", {}, "draw(hand)"),
            "go on": {"from": "after", "when": "turns < 12", "do": ["turns += 1", "next_player()"], "to": "turn"},
            "finish": {"from": "after", "to": "over"},
        },
        "reactions": {"react": {"after": "noted(c, some)", "do": reaction}},
        "messages": {"noted(card c, cards some)": "{c} {some}", "status": f"{{{author.expression('number', {})}}}"},
        "strategies": {"sly": {"lay": author.expression("number", one), "pair": author.expression("number", two)}},
        "simulation": {"opening": "start {players}", "stake": 1, "gain": "stirred + mine + 3 * len(kept) + total"},
    }
    rules["transitions"]["finish"]["do"] = "say(noted(AH, heap))"
    return yaml.safe_dump(rules, sort_keys=False, width=10_000)
