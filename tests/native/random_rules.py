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
    "numbers": ["marks", "[1, 20, 1]", "notes"],
    "players": ["players", "playing", "others", "teams", "queue"],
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
        "<card>.points",
        "sum(@card.points for @card in <cards> if <flag>)",
        "(max(@card.points for @card in hand) if len(hand) > 0 else 0)",
        "(min(@card.points for @card in heap) if len(heap) > 0 else 0)",
        "marks[1 + <number> % 3]",
        "sum(<numbers>)",
        "len(<players>)",
        "len(shelf)",
        "len(distinct([@card.rank for @card in <cards>]))",
        "len(distinct([@card.points for @card in <cards>]))",
        "<player>.shared",
        "(seat(1).place if seat(1).place != none else 0)",
        "sum(<number> % 5 for @cards in subsets(first(4, hand), <number> % 3, 3) if <flag>)",
        "len(@cards for @cards in subsets(hand, 2) if <flag>)",
        "sum(sum(each.points for each in @cards) for @cards in subsets(heap + kept + hand, 0, <number> % 3))",
        "sum(<number> for @pile in shelf)",
        "least_left(first(9, sorted(<cards>)), meld, points)",
        "least_left(hand, lucky, rating)",
        "sum(@player.seat * len(<players>) for @player in <players>)",
        "max(@player.seat for @player in players by <number>)",
        "digest(<numbers>)",
        "digest([@player.seat for @player in <players>])",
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
        "(<card>.points + <number> <= <number>)",
        "(<card>.colour == <card>.colour)",
        "(kind(<card>) == <suit>)",
        "(kind(<card>) != trump)",
        "<player>.playing",
        "(<player>.place == 1)",
        "(<player> in <players>)",
        "(<numbers> < <numbers>)",
        "(<numbers> == <numbers>)",
        "(low in [@card.rank for @card in <cards>])",
        "any(<flag> for @cards in subsets(hand, 1, 2))",
        "lamps[-1]",
        "same(@card.suit for @card in <cards> if <flag>)",
        "same(<number> for @card in <cards>)",
        "(trump != none and kind(<card>) == trump)",
    ],
    "card": ["(<card> if <flag> else <card>)"],
    "rank": ["<card>.rank"],
    "suit": ["<card>.suit"],
    "player": ["<player>.next", "<player>.previous", "seat(1 + <number> % len(players))", "<player>.partner"],
    "pile": ["<player>.kept", "shelf[1 + <number> % len(shelf)]", "<player>.slots[2]"],
    "cards": [
        "<pile>",
        "[@card for @card in <cards> if <flag>]",
        "[@card for @card in <cards> if <flag>]",
        "(<cards> - [<card>])",
        "(<cards> - <cards>)",
        "sorted(<cards>)",
        "shelf.cards",
        "remembered",
        "best_meld(hand, meld, points)",
    ],
    "numbers": [
        "(<numbers> + [<number>, 3])",
        "(<numbers> - <numbers>)",
        "last(<number> % 4 - 1, <numbers>)",
        "first(<number> % 4, reversed(<numbers>))",
        "distinct(<numbers>)",
        "sorted(<numbers>)",
        "sorted(@number for @number in <numbers> by <number>)",
        "max([<number>, @player.mine] for @player in players)",
        "(<numbers> if <flag> else [])",
    ],
    "players": ["around(<player>)", "<player>.team", "(<players> - [<player>])", "reversed(<players>)"],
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
    "marks[1 + <number> % 3] += <number> % 5",
    "lamps[2] = <flag>",
    "notes = last(6, <numbers>)",
    "queue = first(3, <players>)",
    "<player>.shared += 1",
    "sit_out(<player>)",
    "finish(<player>)",
    "extend()",
    "stir(digest(<numbers>))",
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
    ("effect", "new_hand()"),
    ("effect", "remembered = first(5, <cards>)"),
    ("effect", "move(last(<number> % 4, hand), <pile>)"),
    ("effect", "move(last(2, stock), shelf[-1])"),
    ("cards", "(<cards> + <cards>)"),
    ("cards", "(<cards> + [<card>, <card>])"),
    ("cards", "(<cards> if <flag> else <cards>)"),
    ("cards", "sorted(@card for @card in <cards> by <number>)"),
    ("cards", "distinct(reversed(<cards>))"),
    ("cards", "max(@cards for @cards in subsets(first(4, hand), 0, 2) by <numbers>)"),
    ("card", "min(@card for @card in hand + [AH] by <number>)"),
    ("card", "(hand[-1] if len(hand) > 0 else 2H)"),
    ("flag", "(position(<card>, <cards>) == 2)"),
    ("number", "digest([@card.points for @card in <cards>])"),
]
_WITH_EQUAL_CARDS = "AH..6H AH..6H QD QD AS..6S AS..6S"
# Moves of cards that are named by their place. Each is made from a hand that has at least three cards.
_BY_PLACE = [
    ["move(hand[1 + <number> % len(hand)], <pile>)"],
    ["move(first(2, last(3, hand)), <pile>)"],
    ["move(first(2, reversed(hand)), <pile>)"],
    ["move((hand - [hand.bottom])[2], <pile>)"],
    ["bury(last(3, hand), hand)"],
    ["let low_one = hand[-2]", "let high_one = hand.top", "move(low_one, hand, heap)", "move(high_one, hand, kept)"],
    ["let high_one = hand[3]", "bury(hand.top, hand)", "move(high_one, hand, heap)"],
    [{"for one in reversed(hand) if len(hand) % 2 == 0": ["move(one, heap)"]}],
    ["drop(hand[-1])"],
]


class _Author:
    def __init__(self, seed):
        self.random, self.locals = random.Random(seed), 0
        self.forms = {kind: forms[:] for kind, forms in (_FORMS | {"effect": _EFFECTS}).items()}
        for kind, form in self.random.sample(_READING_ORDER, self.random.randrange(7)):
            self.forms[kind].append(form)

    def expression(self, kind, scope, depth=3):
        named = [name for name, its_kind in scope.items() if its_kind == kind]
        if named and self.random.random() < (0.7 if kind in ("card", "cards") else 0.3):
            return self.random.choice(named)
        if depth <= 0 or self.random.random() < 0.15:
            return self.random.choice(_LEAVES[kind] + named)
        return self.filled(self.random.choice(self.forms[kind]), scope, depth - 1)

    def filled(self, form, scope, depth):
        """`form` with an expression for each `<type>`, and a new local for `@type`."""
        inside = scope
        for kind in ("cards", "card", "number", "player", "pile"):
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
                kind = self.random.choice(["number", "card", "cards", "player", "numbers", "players"])
                effects.append(f"let {name} = {self.expression(kind, scope)}")
                scope = scope | {name: kind}
            else:
                effects.append(self.filled(self.random.choice(self.forms["effect"]), scope, 2))
        return effects

    def moves_by_place(self):
        """Effects that double some cards in the hand, move some by their place, and let the hand's order count."""
        effects = []
        for forms in self.random.sample(_BY_PLACE, 3):
            moves = [self.filled(form, {}, 1) if isinstance(form, str) else form for form in forms]
            effects += [
                {"if len(hand) < 6": ["fill(hand, first(3, hand))"]},
                {"if len(hand) >= 3": moves},
                "stir(digest([c.points for c in hand]))",
            ]
        return effects


def random_rules(seed):
    """The text of a rule file with the bots `random` and `sly`."""
    author = _Author(seed)
    one, two, called = {"card": "card"}, {"cards": "cards"}, {"who": "player", "rank": "rank"}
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

    choice, scored = author.random.choice, {"lay": one, "pair": two, "some": two, "offer": {"n": "number"}}
    several = choice([{}, {"same": "suit"}, {"same": "colour"}, {"ordered": True}]) | {
        "count": choice(["0..2", "1..3", "2..4"])
    }
    # With these ranks there are more kinds of card than a mask has bits.
    own = choice([{}, {}, {"extra": ["JOKER"]}, {"ranks": "A..K 11..14"}])
    attributes = {"points": {"A..10": "1..10", "QD": -5, "otherwise": 10}, "colour": {"H": "red", "otherwise": "dark"}}
    rules = {
        "players": {"min": 1, "max": 4},
        "teams": choice([[[1, 3], [2]], [[1, 3], [2, 4]]]),
        "cards": own | {"attributes": attributes},
        "options": {"low": 2},
        "allowed": {"low": {"type": "rank"}},
        "constants": {
            "worth": dict(
                zip(["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"], range(1, 14), strict=True)
            )
        },
        "decks": {"pack": author.random.choice(["AH..KH AD..KD AS..KS"] * 3 + [_WITH_EQUAL_CARDS])},
        "piles": {"stock": {}, "heap": {"seen_by": "everyone"}, "shelf": {"seen_by": "everyone", "count": 1, "max": 3}}
        | {"slots": {"per": "team", "seen_by": "everyone", "count": 2, "lasts": "hand"}}
        | {name: {"per": "player", "seen_by": "everyone"} for name in ("hand", "kept")},
        "variables": {"total": 0, "lit": {"start": False, "lasts": "turn"}, "trump": {"type": "suit"}, "turns": 0}
        | {name: {"per": "player", "start": 0} for name in ("mine", "stirred")}
        | {"marks": {"count": 3, "start": 1, "per": "player"}, "lamps": {"count": 2, "start": False, "lasts": "hand"}}
        | {"notes": {"type": "numbers"}, "queue": {"type": "players"}, "remembered": {"type": "cards", "max": 5}}
        | {"shared": {"per": "team", "start": 0}},
        "commands": {
            "start": {"by": "table", "takes": {"n": "number"}},
            "lay": {"takes": {"card": {"from": "hand"}}},
            "pair": {"takes": {"cards": {"from": "hand", "count": 2}}},
            "some": {"takes": {"cards": {"from": "hand", **several}}},
            "offer": {"takes": {"n": {"min": 0, "max": 500, "bots": ["mine % 9", 3, "len(hand)"]}}},
            "call": {"takes": {"who": "player", "rank": {"from": "[c.rank for c in hand]"}}},
            "wait": {},
        },
        "guards": {
            "good(card c, number n)": guard,
            "meld(cards)": "len(distinct([c.colour == AH.colour for c in cards])) == 1 and len(cards) < 5",
            "lucky(cards)": "(sum(c.points for c in cards) + total) % 3 == 0",
        },
        "values": {
            "rated(cards some)": value,
            "rating(card)": "card.points + mine % 2",
            "kind(card)": "trump if card.rank == J else card.suit",
            "digest(numbers some)": "sum(n * (some[n] % 7) for n in numbers(1, len(some)))",
        },
        "actions": {
            "extend": [{"if len(shelf) < 3": "grow(shelf)"}],
            "stir(number n)": "stirred = (stirred * 31 + n) % 1000003",
            "draw(pile target)": [{"if len(stock) > 0": ["stir(worth[stock.top.rank])", "move(stock.top, target)"]}],
        },
        "phases": {"setup": {}, "turn": {"prompt": "status"}, "after": {}, "over": {"ending": True}}
        | {"asking": {"asks": f"{choice(['others', 'around(player.next)', 'queue', 'reversed(playing)'])}"}},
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
            "some": move("some", two, "move(cards, heap)", require={"fits": author.expression("flag", two)}),
            "offer": move("offer", {"n": "number"}, "stir(n)") | {"to": "asking"},
            "call": move("call", called, require={"fits": author.expression("flag", called)}) | {"to": "asking"},
            "decline": {"from": "asking", "command": "wait", "do": author.effects({})},
            "interrupt": move("lay", one, "move(card, heap)") | {"from": "asking"},
            "all heard": {"from": "asking", "to": "after"},
            "go on": {"from": "after", "when": "turns < 12", "do": ["turns += 1", "next_player()"], "to": "turn"},
            "finish": {"from": "after", "to": "over"},
        },
        "reactions": {"react": {"after": "noted(c, some)", "do": reaction}},
        "messages": {"noted(card c, cards some)": "{c} {some}", "status": f"{{{author.expression('number', {})}}}"},
        "strategies": {"sly": {name: author.expression("number", scope) for name, scope in scored.items()}},
        "simulation": {"opening": "start {players}", "stake": 1, "gain": "stirred + mine + 3 * len(kept) + total"},
    }
    rules["constants"]["worth"] |= dict.fromkeys(own.get("extra", ["11", "12", "13", "14"] if own else []), 0)
    if rules["decks"]["pack"] == _WITH_EQUAL_CARDS:
        rules["actions"]["drop(card)"] = "move(card, hand, heap)"
        rules["transitions"]["go on"]["do"] += author.moves_by_place()
    rules["decks"]["pack"] += " JOKER" * ("extra" in own)
    rules["transitions"]["finish"]["do"] = "say(noted(AH, heap))"
    return yaml.safe_dump(rules, sort_keys=False, width=10_000)
