"""Stage 3: each mistake is found once, where it was typed, with a hint. `‸` marks the place."""

import pytest
from support import faults, variant

import machine
from machine.session.match import referee_of


def guard(expression):
    return f"guards:\n  playable(card): {expression}"


def effects(*lines):
    return "reactions:\n  r:\n    after: played(card)\n    do:\n" + "".join(f"      {line}\n" for line in lines)


ERRORS = [
    ("guards:\n  ‸playable(card c): {any: {red: c.suit == H}}", "drops the parameter `card`, which rules/crazy-eights"),
    ("messages:\n  ‸played(card c): {about: Renamed.}", "drops the parameter `card`"),
    ("guards:\n  ‸playable(card, number n): n > 0", "do not suit the use at rules/crazy-eights.yaml"),
    ("allowed: {‸testDek: {uneven: true}}", "Did you mean `testDeck`?"),
    # keys and names
    ("‸optoins: {hand_size: 5}", "Did you mean `options`?"),
    ("options: {‸hand_sise: 5}", "Did you mean `hand_size`?"),
    ("options: {‸jokers: 2}", "unknown option `jokers`"),
    ("messages: {‸wonn: Hi}", "Did you mean `won`?"),
    ("guards: {‸playble(card): true}", "Did you mean `playable`?"),
    ("phases: {‸awaiting-drew: {prompt: status}}", "Did you mean `awaiting-draw`?"),
    ("transitions: {‸paly: {require: {x: card.rank != 2}}}", "Did you mean `play`?"),
    ("transitions: {play: {‸form: turn}}", "Did you mean `from`?"),
    ("transitions: {play: {to: ‸playd}}", "Did you mean `played`?"),
    ("transitions: {play: {command: ‸play-crd}}", "Did you mean `play-card`?"),
    ("transitions: {play: {else: ‸invalid_crd}}", "Did you mean `invalid_card`?"),
    ("transitions: {play: {ahead_of: ‸drew}}", "Did you mean `draw`?"),
    ("transitions: {play: {require: ‸card.rank != 2}}", "expected a mapping of names"),
    ("guards: {playable: {any: {‸wilde: remove}}}", "Did you mean `wild`?"),
    ("piles: {hand: {seen_by: ‸onwer}}", "Did you mean `owner`?"),
    ("piles: {stock: {seen_by: ‸owner}}", "has no owner"),
    ("piles: {‸hand_size: {}}", "is already in `options`"),
    ("variables: {‸my-debt: 0}", "Write `my_debt`"),
    ("variables: {‸Q: 0}", "already has a meaning"),
    ("variables: {‸debt: {per: player}}", "needs a `start` or a `type`"),
    ("commands: {‸undo: {}}", "taken by the console"),
    ("commands: {draw-card: {by: ‸tabel}}", "Did you mean `table`?"),
    ("commands: {start-game: {takes: {‸extra: number}}}", "needs a `default` too"),
    ("with: [‸skip-quen]", "Did you mean `skip-queen`?"),
    ("allowed: {‸hand_sise: {max: 9}}", "Did you mean `hand_size`?"),
    ("values:\n  twice(‸n): n * 2", "has no known type"),
    ("strategies: {eager: {‸start-game: 1}}", "bots never send"),
    ("simulation: {bots: ‸eagre}", "Did you mean `eager`?"),
    ("simulation:\n  opening: start-game {‸playrs}", "Did you mean `players`?"),
    ("messages: {‸won: remove}", "is removed, but still used at rules/crazy-eights.yaml:"),
    ("guards: {‸playable: remove}", "is removed, but still used"),
    ("values: {‸suit_to_follow: remove}", "is removed, but still used"),
    ("actions: {‸take_card: remove}", "is removed, but still used"),
    # data
    ("options: {hand_size: ‸seven}", "expected a number, but found `seven`"),
    ("options: {hand_size: ‸[5]}", "expected a number, but found a list"),
    ("options: {hand_size: ‸0}", "at least 1"),
    ("options: {hand_size: ‸1_0}", "digits alone"),
    ("options: {wild_ranks: [8, ‸1]}", "expected a rank"),
    ("options: {draw_only_when_stuck: ‸maybe}", "expected true or false"),
    ("options:\n  ‸hand_size:5", "space after the colon"),
    ("options: {‸hand_size:5}", "space after the colon"),
    ("players: {max: ‸101}", "limit of 100"),
    ("players: {min: ‸5}", "more than `max`"),
    ("decks:\n  mine: >\n    QH 7H\n    JC ‸1D 8S", "expected a card, but found `1D`"),
    ("decks: {mine: ‸KH..2H}", "not a run"),
    ("decks: {mine: ‸[]}", "has no cards"),
    ("decks: {‸testdeck: QH}", "differ only in letter case"),
    # messages
    ('messages: {won: "{‸playr} wins"}', "Did you mean `player`?"),
    ('messages: {won: "{‸card} wins"}', "unknown"),
    ('messages: {won: "Player ‸{player wins"}', "has no partner"),
    ('messages: {won: "{player.‸__class__}"}', "no name starts with `_`"),
    ('messages: {won: "{player‸:>10}"}', "not part of the language"),
    ("messages:\n  won: ‸{player}", "in double quotes"),
    ("messages:\n  won: ‸player #1 wins", "cuts this text at the `#`"),
    ("messages:\n  won:‸ #1 wins", "a value is missing"),
    ("messages:\n  won: {text: Well done, ‸champion}", "a comma ends a value"),
    ("messages: {‸usage(card): Hi}", "the engine says this message as"),
    # expressions
    (guard("card.suit == ‸discrad.top.suit"), "unknown pile `discrad`"),
    (guard("card.rank in ‸wild_rank"), "unknown option `wild_rank`"),
    (guard("card.‸rnak == 8"), "Did you mean `rank`?"),
    (guard("card.rank ‸= 8"), "write `==`"),
    (guard('card.rank == ‸"Q"'), "need no quotes"),
    (guard("card.rank == ‸H"), "expected a rank, but `H` is a suit"),
    (guard("card.rank == ‸11"), "expected a rank"),
    (guard("‸card == Q"), "Did you mean `card.rank`?"),
    (guard("‸card.rank > 5"), "Ranks have no order"),
    (guard("‸len(hand)"), "expected true or false"),
    (guard("card.rank == 8 or ‸J"), "expected true or false"),
    (guard("‸hand == discard"), "cannot compare"),
    (guard("‸passed_over == none"), "never none"),
    (guard("‸cards_to_draw(card)"), "takes 0 arguments, not 1"),
    (guard("‸cards_to_drw()"), "Did you mean `cards_to_draw`?"),
    (guard("can(‸draw-crd)"), "Did you mean `draw-card`?"),
    (guard("‸can(start-game)"), "cannot try every form"),
    (guard("‸shuffle(stock)"), "is an effect"),
    (guard("len(‸c.rank == 8 for c in hand) > 0"), "counts every item"),
    (guard("any(true for ‸card in hand)"), "already in use"),
    (guard("len‸(hand > 0"), "never closed"),
    (guard("‸playable(card)"), "recursive definition: playable → playable"),
    ("values:\n  suit_to_follow: other\n  other: ‸suit_to_follow", "recursive definition"),
    ("guards: {cards_to_draw: {any: {x: ‸can(draw-card)}}}", "recursive definition"),
    ("values:\n  suit_to_follow:\n    cases:\n      x: {when: true, is: ‸Q}", "expected a suit"),
    (guard("card.suit == ‸s"), "write `S`"),
    (guard("card.suit == ‸hearts"), "write `H`"),
    ("options: {skip: 2}\n" + guard("‸skip == card.rank"), "{skip: {type: rank}}"),
    ("commands: {play-card: {takes: {card: {default: ‸stock.top}}}}", "a default cannot come from the hidden"),
    ("commands: {jump: {by: p, takes: {p: player, card: {from: ‸hand}}}}", "Did you mean `p.hand`?"),
    ("messages: {played: ‸{}}", "To silence it"),
    ("constants: {worth: {A: ‸1.5}}", "whole number"),
    ("variables: {lives: {type: number, start: ‸wild_ranks}}", "not an option that `lives` can start as"),
    ("‸hand_size: 5", "put it under `options:`"),
    ("guards: {playable: {any: ‸card.rank == 2}}", "Give it a name"),
    # a stranger's code
    (guard("‸__import__(os)"), "no name starts with `_`"),
    (guard("‸open(card)"), "unknown guard, value or function `open`"),
    (guard("‸eval(card)"), "unknown guard, value or function `eval`"),
    (guard("‸hand.clear()"), "not part of the language"),
    (guard("‸2 ** 99 > 0"), "not part of the language"),
    # effects
    (effects("- ‸shufle(stock)"), "Did you mean `shuffle`?"),
    (effects("- say(‸wonn)"), "Did you mean `won`?"),
    (effects("- say(‸drawn)"), "takes 1 argument, not 0"),
    (effects("- ‸say(drawn, card)"), "say(played(card))"),
    (effects("- move(‸card, stock)"), "move(card, PILE, stock)"),
    (effects("- move(stock.top, ‸player)"), "expected a pile"),
    (effects("- deal(1, stock, ‸discard)"), "per-player pile"),
    (effects("- ‸hand_size = 3"), "is not a variable"),
    (effects("- passed_over = ‸H"), "expected a number"),
    (effects("- passed_over = ‸none"), "expected a number"),
    (effects("- ‸passed_over == 1"), "write one `=`"),
    (effects("- ‸else:", "    - reverse()"), "does not follow an `if`"),
    (effects("- ‸if true:", "- reverse()"), "nothing is under this `if`"),
    (effects("- ‸if true"), "ends in a colon"),
    (effects("- if true:", "    - reverse()", "  ‸else:", "    - reverse()"), "needs a `- ` of its own"),
    (effects("- let ‸passed_over = 1"), "leave out the `let`"),
    (effects("- fill(stock, ‸discard)"), "move(discard, stock)"),
    ("reactions: {r: {after: '‸short_deck(deck)', do: reverse()}}", "Write `short_deck(n, deck)`"),
    (effects("- ‸new_game(2)"), "changes the seats"),
    (effects("- ‸say(played(card))"), "recursive definition"),
    ("transitions:\n  deal:\n    do:\n      - let p = player\n      - leave(p)\n      - win(‸p)", "after `leave(p)`"),
    # the game as a whole
    ("transitions:\n  ‸late: {from: resolving, when: true, to: turn}", "Add `ahead_of: end the turn`"),
    ("transitions:\n  ‸late: {from: choosing, when: true, to: won}", "Add `ahead_of: offer a play` to try it first"),
    ("transitions:\n  t: {from: won, command: draw-card, when: true, ‸else: no_game}", "without a `require`"),
    ("transitions:\n  deal: {‸require: {x: true}}", "fires by itself"),
    ("reactions:\n  ‸r: {after: status, do: reverse()}", "can never run"),
    ("strategies:\n  cheat: {draw-card: ‸1 if stock.top.rank == 8 else 0}", "a bot may not see `stock`"),
    (
        "values:\n  peek(player p): len(c for c in p.hand)\nstrategies:\n  cheat: {draw-card: ‸peek(player.next)}",
        "`p.hand`",
    ),
]
WARNINGS = [
    ("phases:\n  ‸limbo: {ending: true}", "nobody can reach the phase `limbo`"),
    (
        "phases:\n  ‸limbo: {}\ntransitions:\n  in: {from: played, when: len(hand) > 20, to: limbo, ahead_of: win}",
        "nobody can leave the phase `limbo`",
    ),
    ("guards:\n  ‸spare: true", "the guard `spare` is never used"),
    ("variables:\n  ‸tally: 0", "the variable `tally` is never used"),
    ("commands:\n  ‸knock: {}", "the command `knock` is never used"),
    ('messages: {dealt: "You hold {‸hand}"}', "shows the hidden `hand` to everyone"),
    ("decks: {‸standard_deck: AH..KH}", "Did you mean `standardDeck`?"),
    ('messages: {dealt: "{mine(‸hand)}", mine(cards): "{cards}"}', "the message `dealt` shows the hidden `hand`"),
    ("transitions: {draw: {when: ‸stock.top != QS}}", "gives away the hidden `stock`"),
    ("excludes: ‸draw-tow", "Did you mean `draw-two`?"),
    ("decks:\n  ‸mine: QH 7H QH", "has QH 2 times"),
    ("decks:\n  testDeck: ‸AH..KH QH", "add `allowed: {testDeck: {uneven: true}}`"),
    ("decks: {mine: 2H ‸KH..AH}", "`KH..AH` is read as just the two cards KH and AH"),
    ("options: {wild_ranks: ‸k..a}", "just the two ranks K and A"),
    (
        "commands: {bid: {takes: {n: {min: 0}}}}\ntransitions: {bid: {from: turn, command: bid}}\n"
        "strategies: {eager: {bid: ‸9}}",
        "`bid` is open-ended, so whatever its score",
    ),
    ("guards: {playable: {any: {‸same rnak: false}}}", "Did you mean `same rank`?"),
    ("transitions: {draw: {require: {peek: ‸stock.top != QS}}}", "gives away the hidden `stock`"),
]


def place(text):
    before = text.partition("‸")[0].split("\n")
    return len(before) + 1, len(before[-1]) + 1


@pytest.mark.parametrize(("text", "words"), ERRORS)
def test_an_error(tmp_path, text, words):
    (fault,) = faults(variant(tmp_path, text.replace("‸", "")))
    assert words in f"{fault.problem} {fault.hint}"
    assert (fault.at.file, fault.at.line, fault.at.column) == (str(tmp_path / "variant.yaml"), *place(text))


@pytest.mark.parametrize(("text", "words"), WARNINGS)
def test_a_warning(tmp_path, text, words):
    (warning,) = referee_of(machine.load(variant(tmp_path, text.replace("‸", "")))).rules.warnings
    assert words in f"{warning.problem} {warning.hint}"
    assert (warning.at.line, warning.at.column) == place(text)


def test_all_faults_come_in_one_run(tmp_path):
    text = """
        options:
          hand_sise: 5
          wild_ranks: [X]
          wild_ranks: [8]
        decks:
          mine: QH ZZ 7H YY
        guards:
          playable(card): card.rnak == 8 or playble(card) or len(hnad) > 0
        messages:
          won: "{playr} and {plyer}"
        transitions:
          play: {to: playd}
        strategies:
          cheat: {draw-card: len(c for c in stock if c == QS)}
    """
    assert [fault.at.line for fault in faults(variant(tmp_path, text))] == [3, 4, 5, 7, 7, 9, 9, 9, 11, 11, 13, 15]


def test_a_fault_reads_as_place_line_and_hint(tmp_path):
    path = variant(tmp_path, "options:\n  hand_sise: 5")
    with pytest.raises(machine.RuleError) as refusal:
        machine.load(path)
    assert (refusal.value.file, refusal.value.line, refusal.value.column) == (str(path), 3, 3)
    first, *rest = str(refusal.value).split("\n")
    assert first.startswith(f"{path}:3:3: unknown option `hand_sise`")
    assert rest == ["      hand_sise: 5", "      ^", "    Did you mean `hand_size`?"]


def test_a_bot_may_see_its_own_cards_through_any_name_and_count_any_pile(tmp_path):
    text = """
        values:
          eights(player p): len(c for c in p.hand if c.rank == 8)
        strategies:
          fair: {draw-card: eights(player) + len(stock) + len(player.next.hand)}
    """
    assert "fair" in referee_of(machine.load(variant(tmp_path, text))).rules.strategies
