"""Stage 4: what each expression and effect means, worked out by hand."""

import pytest
from support import write

import machine

BENCH = """
players: {{min: 1, max: 4}}
constants:
  worth: {{A: 11, K: 4, 2: 0}}
  colour: {{H: red, S: black}}
decks:
  pack: AH KS 2H KH 2S AH
piles:
  stock: {{seen_by: everyone}}
  pot: {{seen_by: everyone, lasts: hand}}
  hand: {{per: player, seen_by: everyone}}
variables:
  n: 0
  per_turn: {{start: 1, lasts: turn}}
  per_hand: {{start: 2, lasts: hand, per: player}}
  maybe: {{type: number}}
  boss: {{type: player}}
commands:
  go: {{by: table}}
  test: {{by: table}}
phases:
  empty: {{}}
  ready: {{}}
transitions:
  go:
    from: empty
    command: go
    do:
      - new_game(3)
      - fill(stock, pack)
    to: ready
  test:
    from: ready
    command: test
    do:
{effects}
      - say(shown)
messages:
  shown: "{shown}"
"""


def run(folder, shown, *effects):
    text = BENCH.format(shown=shown, effects="".join(f"      {line}\n" for line in effects))
    match = machine.load(write(folder, text)).new_match(0)
    assert match.send("go").accepted
    before = match.view(1)
    reply = match.send("test")
    assert reply.accepted or match.view(1) == before
    return reply


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("stock", "AH 2S KH 2H KS AH"),
        ("2 + 3 * 4 - -1", "15"),
        ("-7 // 2", "-4"),
        ("-7 % 3", "2"),
        ("min(2, 3) * 10 + max(2, 3)", "23"),
        ("1 < 2 <= 2 != 3", "true"),
        ("1 > 2 or 2 >= 3", "false"),
        ("false and pot.top == AH", "false"),
        ("true or pot.top == AH", "true"),
        ("Q if n == 1 else 8", "8"),
        ("stock.top.rank", "A"),
        ("t♦.suit", "D"),
        ("2H.rank in [2, 3]", "true"),
        ("KS.rank not in [8, J]", "true"),
        ("2S in pack and len(pack) == 6", "true"),
        ("worth[K] + worth[2]", "4"),
        ("colour[stock.bottom.suit]", "red"),
        ("[c for c in stock if c.suit == S]", "2S KS"),
        ("[c.rank for c in pack]", "A K 2 K 2 A"),
        ("len(c for c in stock if c.rank == A)", "2"),
        ("sum(worth[c.rank] for c in stock)", "30"),
        ("max(worth[c.rank] for c in stock) - min(x for x in numbers(3, 5))", "8"),
        ("any(c == QS for c in stock)", "false"),
        ("all(c == QS for c in pot)", "true"),
        ("first(c for c in stock if c.rank == K)", "KH"),
        ("first(c for c in pot)", "none"),
        ("maybe == none and maybe is not 3", "true"),
        ("players", "1 2 3"),
        ("player.previous", "3"),
        ("seat(3).next.seat + players.max", "5"),
        ("len(ranks) * len(suits)", "52"),
        ("{n}", "{0}"),
    ],
)
def test_an_expression(tmp_path, expression, value):
    shown = "{{{n}}}" if expression == "{n}" else f"{{{expression}}}"
    assert run(tmp_path, shown).lines == [value]


@pytest.mark.parametrize(
    ("effects", "shown", "lines"),
    [
        (["- deal(2, stock, hand)"], "{hand}/{seat(2).hand}/{seat(3).hand}", "AH KH/KS 2S/2H AH"),
        (["- move(stock.top, pot)"], "{stock}/{pot}", "AH 2S KH 2H KS/AH"),
        (["- move(stock.bottom, pot)"], "{stock}", "2S KH 2H KS AH"),
        (["- move(KH, stock, hand)"], "{stock}/{hand}", "AH 2S 2H KS AH/KH"),
        (["- move(stock, pot)"], "{len(stock)}/{pot}", "0/AH 2S KH 2H KS AH"),
        (["- move(stock, stock)"], "{stock}", "AH 2S KH 2H KS AH"),
        (["- move([c for c in stock if c.suit == H], pot)"], "{stock}/{pot}", "2S KS/AH KH 2H AH"),
        (["- bury(2H, stock, stock)"], "{stock}", "2H AH 2S KH KS AH"),
        (["- move(stock.top, pot)", "- bury([c for c in stock if c.suit == S], pot)"], "{pot}", "KS 2S AH"),
        (["- clear(stock)", "- fill(pot, [2C, 3C])"], "{len(stock)}/{pot.top}", "0/2C"),
        (["- n += 5", "- n -= 2", "- let twice = n * 2", "- maybe = twice"], "{n} {maybe}", "3 6"),
        (["- if n == 1:", "    - n = 7", "- elif n == 0:", "    - n = 8", "- else:", "    - n = 9"], "{n}", "8"),
        (["- let was = stock", "- move(stock, pot)", "- move(was, pot, hand)"], "{len(pot)} {len(hand)}", "0 6"),
        (["- per_turn = 5", "- leave(player)"], "{per_turn}", "1"),
        (["- per_turn = 5", "- leave(player.next)"], "{per_turn}", "5"),
        (["- per_turn = 5", "- join(colour[H])"], "{per_turn}", "1"),
        (["- repeat 3: n += 2", "- repeat -1: n = 0"], "{n}", "6"),
        (["- while stock.top.rank != 2: move(stock.top, pot)"], "{pot}", "AH KS"),
        (["- for c in stock if n < 2:", "    - n += 1", "    - move(c, pot)"], "{pot}", "AH 2S"),
        (["- reverse()", "- next_player()"], "{player} {player.next}", "3 2"),
        (["- per_turn = 5", "- per_hand = 5", "- turn_to(player)"], "{per_turn} {per_hand}", "1 5"),
        (
            ["- n = 5", "- per_hand = 5", "- move(stock.top, pot)", "- reverse()", "- new_hand()"],
            "{n} {per_hand} {len(pot)} {len(stock)} {player.next}",
            "5 2 0 5 2",
        ),
        (["- n = 5", "- next_player()", "- new_game(2)"], "{n} {len(stock)} {player} {players}", "0 0 1 1 2"),
        (["- boss = seat(3)", "- turn_to(boss)", "- leave(seat(1))"], "{players}/{boss}/{player.seat}", "2 3/3/2"),
        (["- boss = player", "- leave(player)"], "{boss} {player}", "none 2"),
        (["- join(colour[H])"], "{players}/{player.seat}", "1 2 3 red/4"),
        (["- seat(2).per_hand = 9", "- join(seat(2).id)"], "{players}/{player}/{per_hand}", "1 2 3/2/2"),
    ],
)
def test_effects(tmp_path, effects, shown, lines):
    assert run(tmp_path, shown, *effects).lines == [lines]


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("move(pot.top, hand)", "`pot` is empty, so it has no top card"),
        ("n = worth[pot.bottom.rank]", "`pot` is empty, so it has no bottom card"),
        ("deal(3, stock, hand)", "`stock` is empty"),
        ("move(QS, stock, pot)", "`stock` does not hold QS"),
        ("n = maybe + 1", "`maybe` is none"),
        ("n = 1 // (n - 1)", "divides by zero"),
        ("n = 1000000000000000 + n", "past the limit"),
        ("n = worth[Q]", "no entry for Q"),
        ("n = max(1 for c in pot)", "no items"),
        ("turn_to(seat(4))", "no seat 4"),
        ("new_game(5)", "`players` allows from 1 to 4"),
        ("repeat 200: fill(pot, pack)", "limit of 1,000 cards"),
        ("while true: n = sum(1 for c in stock)", "`while true` does not end"),
    ],
)
def test_a_fault_in_play_undoes_the_command_and_names_its_line(tmp_path, effect, words):
    reply = run(tmp_path, "", "- n = 1", f"- {effect}")
    line = (tmp_path / "variant.yaml").read_text().split("\n").index(f"      - {effect}") + 1
    assert not reply.accepted
    assert reply.lines[0].startswith(f"{tmp_path / 'variant.yaml'}:{line}:")
    assert words in reply.lines[0]
