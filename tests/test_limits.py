"""Every limit holds, just inside and just past, in a process with a cap on its time and memory."""

import pytest
from support import capped, cardmachine, sampled, variant, write

MEMORY, SECONDS = 600 * 2**20, 40
START = "start-game 2 testDeck false\n"


def play(rules, stdin=START):
    done = cardmachine("play", rules, stdin=stdin, preexec_fn=capped(MEMORY, SECONDS))
    assert "Traceback" not in done.stderr
    assert done.returncode in (0, 2)
    return done.stdout + done.stderr


def guard(expression):
    return f"guards:\n  playable(card): '{expression}'"


def chain(length, first="card.suit == H", step="g{0}(card)"):
    links = "".join(f"  g{n + 1}(card): {step.format(n)}\n" for n in range(length))
    return f"guards:\n  g0(card): {first}\n{links}  playable(card): g{length}(card)"


def on_deal(*effects):
    return "reactions:\n  r:\n    after: dealt\n    do:\n" + "".join(f"      - {effect}\n" for effect in effects)


def nested_ifs(depth):
    lines = "".join(f"{'  ' * (3 + 2 * level)}- if true:\n" for level in range(depth))
    return f"reactions:\n  r:\n    after: dealt\n    do:\n{lines}{'  ' * (3 + 2 * depth)}- reverse()\n"


def messages(length):
    links = "".join(f'  m{n + 1}: "{{m{n}}}{{m{n}}}"\n' for n in range(length))
    return f'messages:\n  m0: "{"x" * 1000}"\n{links}  dealt: "{{m{length}}}"'


WITHIN = {
    "file": "# " + "x" * (2**20 - 100),
    "nesting": nested_ifs(23),
    "expression length": guard("card.suit == H" + " " * 1979 + "or true"),
    "expression nesting": guard("(" * 50 + "true" + ")" * 50),
    "a long sum": guard(" + ".join(["1"] * 250) + " > 0"),
    "names deep": chain(50),
    "cards": "decks:\n  testDeck: " + "AH..10H " * 100,
    "number": on_deal("passed_over = 1000000000000000", "passed_over = -passed_over", "passed_over = 0"),
    "steps": on_deal("repeat 99000: reverse()"),
}
PAST = {
    "file": ("# " + "x" * 2**20, "limit of 1 MB"),
    "nesting": (nested_ifs(24), "limit of 50"),
    "brackets": ("about: " + "[" * 500_000, "limit of 50"),
    "aliases": ("a: &a [x, x]\n" + "".join(f"a{n}: &a [*a, *a]\n" for n in range(60)), "aliases"),
    "expression length": (guard("card.suit == H" + " " * 1980 + "or true"), "limit of 2,000"),
    "expression nesting": (guard("(" * 51 + "true" + ")" * 51), "limit of 50"),
    "nots": (guard("not " * 400 + "true"), "limit of 50"),
    "minuses": (guard("-" * 1990 + "1 > 0"), "limit of 50"),
    "a long sum": (guard("+".join(["1"] * 990) + ">0"), "limit of"),
    "names deep": (chain(3000), "limit of 300"),
    "cards in a deck": ("decks:\n  testDeck: " + "AH..KH " * 100_000, "limit of 1,000"),
    "cards in play": (on_deal("repeat 19: fill(stock, standardDeck)"), "limit of 1,000"),
    "players": ("players: {max: 101}", "limit of 100"),
    "number given": ("options: {hand_size: 1000000000000001}", "10^15"),
    "number of many digits": ("options: {hand_size: " + "9" * 100_000 + "}", "10^15"),
    "number computed": (on_deal("passed_over = 2", "repeat 99: passed_over = passed_over * passed_over"), "10^15"),
    "list": (on_deal("for n in numbers(1, 1000000000000000): reverse()"), "limit of 1,000"),
    "steps": (on_deal("repeat 1000000000000000: reverse()"), "limit of 100,000"),
    "steps in an empty loop": (on_deal("while true: []"), "limit of 100,000"),
    "steps in guards": (chain(30, "false", "g{0}(card) or g{0}(card)"), "limit of 100,000"),
    "steps in messages": (messages(30), "limit of 100,000"),
    "steps in long text": (
        f'constants: {{x: {"x" * 300_000}}}\nmessages: {{dealt: "{"{x}" * 8000}"}}',
        "limit of 100,000",
    ),
    "steps in long tests": (
        on_deal(
            "repeat 18: fill(stock, [2C])",
            "repeat 900: fill(discard, [2C])",
            f"while {' and '.join(['QS not in discard'] * 40)}: []",
        ),
        "limit of 100,000",
    ),
    "steps in resets": (
        "variables:\n"
        + "".join(f"  v{n}: {{start: 0, lasts: turn}}\n" for n in range(3000))
        + on_deal("while true: next_player()"),
        "limit of 100,000",
    ),
    "steps in says": (on_deal("while true: say(status)"), "limit of 100,000"),
    "arguments": (
        "commands:\n  many:\n    takes:\n" + "".join(f"      a{n}: flag\n" for n in range(21)),
        "limit of 20",
    ),
    "faults": ("".join(f"key{n}: 1\n" for n in range(5000)), "limit of 200 faults"),
}


@pytest.mark.parametrize("name", WITHIN)
def test_within_a_limit(tmp_path, name):
    assert "Cards dealt.\nPlayer 1, your turn." in play(variant(tmp_path, WITHIN[name]))


@pytest.mark.parametrize("name", sampled(PAST, 2))
def test_past_a_limit(tmp_path, name):
    text, words = PAST[name]
    output = play(variant(tmp_path, text))
    assert words in output and "your turn" not in output
    assert len(output) < 100_000


@pytest.mark.parametrize(("depth", "words"), [(20, "Cards dealt."), (21, "limit of 20")])
def test_the_depth_of_extends(tmp_path, depth, words):
    base = "crazy-eights"
    for level in range(depth):
        base = write(tmp_path, f"extends: {base}", f"{level}.yaml").name
    assert words in play(tmp_path / base)


def test_a_hundred_players_and_no_more():
    output = play("casino-21", "".join(f"add-player {n} P{n} 5\n" for n in range(101)) + "deal-house\n")
    assert "The table is full" in output
    assert output.count("points=5") == 100


def test_a_typed_number_past_the_limit():
    output = play("casino-21", f"add-player 1 A {10**15}\nadd-player 2 B {10**15 + 1}\nlist-players\n")
    assert "10^15" in output and output.count("Player: ") == 1


def test_a_long_line_is_refused_and_the_console_goes_on():
    longest = "start-game 2".ljust(4095) + "\t"
    output = play("crazy-eights", f"{longest} \n{'x' * 50_000_000}\n{longest}\n")
    assert output.count("limit of 4,096") == 2 and output.count("Cards dealt.") == 1
