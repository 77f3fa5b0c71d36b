"""What a sample keeps and what it forgets. Expected shares come from counting, or from trying every deal."""

import pickle
from collections import Counter
from itertools import combinations, permutations

import pytest
from bots.bots_support import after, assert_drawn_from, experience, game, hand, hidden, played
from support import variant, write

import machine
from machine.session.log import Origin, logged
from machine.session.match import Match, game_of, referee_of, session_of, state_of
from machine.session.recording import record_of
from machine.session.replay import Diverged, replayer_of, written_out

SECRETS = """
    name: secrets
    players: {min: 3, max: 3}
    variables:
      suit_named: {per: player, type: suit, seen_by: owner}
      amount: {per: player, start: 0, seen_by: owner}
      raised: {per: player, start: false, seen_by: owner}
    commands:
      start: {by: table}
      name: {takes: {choice: suit}}
      bid: {takes: {n: {min: 1, max: 6}}}
      up: {}
      down: {}
      compare: {by: table}
    phases: {setup: {}, turn: {}}
    transitions:
      start: {from: setup, command: start, do: new_game(3), to: turn}
      name: {from: turn, command: name, do: [suit_named = choice, next_player()]}
      bid: {from: turn, command: bid, do: [amount = n, say(parity(n % 2)), next_player()]}
      up: {from: turn, command: up, do: [raised = true, next_player()]}
      down: {from: turn, command: down, do: [raised = false, next_player()]}
      compare: {from: turn, command: compare, do: say(alike(seat(1).raised and seat(2).raised))}
    messages:
      parity(number n): "The remainder is {n}."
      alike(flag both): "Both are up: {both}."
"""


def hands(match):
    return tuple(tuple(sorted(cards)) for cards in state_of(match).piles["hand"])


def every_deal(match, hand_size):
    """The hands in each order of the first shuffle that gives seat 1 the same experience. Commands are public."""
    rules = referee_of(game_of(match)).rules
    history, seen = written_out([*replayer_of(rules).steps(session_of(match).log)], None), experience(match, 1)
    first, *rest = history.entries
    found, own = Counter(), slice(-1, -2 * hand_size, -2)
    for order in {order for order in permutations(first.orders[1]) if order[own] == first.orders[1][own]}:
        other = logged(Origin(None, 0), (first._replace(orders=(first.orders[0], order)), *rest))
        try:
            *_, last = replayer_of(rules).steps(other)
        except Diverged:
            continue
        if experience(world := Match(game_of(match), last.state, other), 1) == seen:
            found[hands(world)] += 1
    return found


@pytest.mark.parametrize(
    ("base", "deck", "options", "moves"),
    [
        ("crazy-eights", "2H 3H 4H 2S 5S 6C 7C", "hand_size: 2, draw_only_when_stuck: true", 2),
        ("crazy-eights", "2H 2H 3H 3S 3S 6C 7C", "hand_size: 2", 2),
        ("go-fish", "2H 2S 3H 3S 4H 4S 5H", "hand_size: 2", 2),
    ],
    ids=["forced draws", "equal cards", "go fish"],
)
def test_hands_come_up_as_often_as_among_all_the_deals_that_fit(tmp_path, base, deck, options, moves):
    rules = machine.load(variant(tmp_path, f"decks: {{standardDeck: {deck}}}\noptions: {{{options}}}", base))
    for seed in range(100):  # the first game that lasts, and leaves a doubt
        match = after(rules, "start-game 2", seed=seed)
        lasts = all(not match.over and match.send(match.moves()[0]).accepted for _ in range(moves)) and not match.over
        if lasts and len(weights := every_deal(match, 2)) > 2:
            break
    assert len(weights) > 2
    assert_drawn_from(Counter(hands(match.sample(1, seed)) for seed in range(40)), weights)


def test_hearts_keeps_passed_cards_and_voids():
    match, names = after(game("hearts"), "start-game 4", seed=4), referee_of(game("hearts")).rules.cards.names
    gone, voids, passes = set(), set(), [match.moves()[-1]]
    for _ in range(4):
        match.send(match.moves()[-1 if match.turn == 1 else 0])
    while not voids:
        seat, trick, line = match.turn, match.view(1)["piles"]["trick"]["cards"], match.moves()[0]
        voids |= {(seat, trick[0][-1])} if seat != 1 and trick and trick[0][-1] != line[-1] else set()
        gone.add(line.split()[1])
        match.send(line)
    passed = set(passes[0].split()[1:]) - gone
    assert passed
    samples = [match.sample(1, seed) for seed in range(3)]
    for sample in samples:
        assert passed <= hand(sample, 2)
        assert not any(card[-1] == suit for seat, suit in voids for card in hand(sample, seat))
    stayed = {names[key[-1]] for key in hidden(match, 1) if all(key in hidden(sample, 1) for sample in samples)}
    assert len(stayed - passed) < hidden(match, 1).total() / 2  # each stays three times by chance once in 8 at most


def test_a_card_put_face_down_is_any_that_its_player_held():
    """Another seat knows only that it is none of its own 17."""
    match = played("cheat", 0, seed=1)
    match.send(f"put {min(hand(match, 1))}")
    claims = {tuple(state_of(match.sample(2, seed)).piles["claim"][0]) for seed in range(30)}
    assert len(claims) > 12  # 30 draws among 35 cards give 20 different ones on average
    assert {tuple(state_of(match.sample(1, seed)).piles["claim"][0]) for seed in range(3)} == {
        tuple(state_of(match).piles["claim"][0])
    }


def test_answers_given_at_once_are_drawn_again_from_what_each_has_left():
    match = after(game("goofspiel"), "start-game 3", ("bid KH", 3), ("bid AC", 1), ("bid 5S", 2), ("bid 2H", 3))
    found = Counter(min(hand(match.sample(1, seed), 3, "offer")) for seed in range(60))
    assert_drawn_from(found, {f"{rank}H": 1 for rank in ["A", *range(2, 11), "J", "Q"]})
    assert match.sample(1, 1).to_move == match.to_move == [1, 2]


def variables(match, name, seeds=48):
    return Counter(tuple(state_of(match.sample(3, seed)).variables[name][:2]) for seed in range(seeds))


def test_secret_choices_that_are_not_cards(tmp_path):
    rules = machine.load(write(tmp_path, SECRETS))
    odd = variables(after(rules, "start", "bid 3"), "amount", 30)
    assert_drawn_from(odd, {(1, 0): 1, (3, 0): 1, (5, 0): 1})
    # The seat saw a silent command, which was one of four suits, `up` or `down`.
    named = variables(after(rules, "start", "name H"), "suit_named")
    assert_drawn_from(named, {(None, None): 2} | {(suit, None): 1 for suit in range(4)})
    assert set(variables(after(rules, "start", "up", "up", "compare"), "raised", 3)) == {(True, True)}
    not_both = variables(after(rules, "start", "up", "down", "compare"), "raised", 20)
    assert set(not_both) == {(True, False), (False, True), (False, False)}


def test_with_no_history_hidden_variables_are_not_kept(tmp_path):
    match = after(machine.load(write(tmp_path, SECRETS)), "start", "name H", "bid 3")
    bare = Match(game_of(match), state_of(match))
    assert {first for first, _ in variables(bare, "suit_named", 30)} >= set(range(4))
    assert any(second != 3 for _, second in variables(bare, "amount", 8))


def test_reshuffled_discards_stay_in_the_stock_in_another_order(tmp_path):
    rules = machine.load(variant(tmp_path, "decks: {standardDeck: 2H..7H 9H 10H}\noptions: {hand_size: 3}"))
    match = after(rules, "start-game 2", "draw-card")
    for _ in range(3):
        assert match.send(match.moves()[0]).accepted
    assert match.turn == 2 and match.send("draw-card").accepted
    discards = [*state_of(match).piles["stock"][0], state_of(match).piles["hand"][1][-1]]
    found = Counter(tuple(sorted(state_of(match.sample(1, seed)).piles["stock"][0])) for seed in range(30))
    assert len(discards) == 3
    assert_drawn_from(found, dict.fromkeys(combinations(sorted(discards), 2), 1))


def test_a_pile_that_was_never_shuffled_is_still_unknown():
    match = after(game("crazy-eights"), "start-game 2 testDeck false")
    assert len({frozenset(hand(match.sample(1, seed), 2)) for seed in range(5)} | {frozenset(hand(match, 2))}) == 6


def test_only_the_hand_in_play_is_replayed():
    match = after(game("hearts"), "start-game 4")
    for _ in range(4 + 52 + 2):
        match.send(match.moves()[0])
    rules = referee_of(game("hearts")).rules
    assert len(record_of(rules, session_of(match).log, state_of(match), 0).steps) == 3
    sample = match.sample(1, 1)
    assert sample.view(1) == match.view(1) and hand(sample, 3) != hand(match, 3)


def test_a_seed_gives_one_sample_and_leaves_the_match_alone():
    match = played("crazy-eights", 6, seed=1)
    before = state_of(match).copy()
    twins = [match, match.copy(), pickle.loads(pickle.dumps(match))]
    assert [state_of(twin.sample(2, seed=5)) for twin in twins] == [state_of(match.sample(2, seed=5))] * 3
    assert state_of(match.sample(2)) != state_of(match.sample(2))
    assert state_of(match) == before


def test_the_shuffles_to_come_are_others_even_with_the_matchs_own_seed():
    match = game("hearts").new_match(5)
    sample = match.sample(1, seed=5)
    assert match.send("start-game 4").accepted and sample.send("start-game 4").accepted
    assert hand(sample, 1) != hand(match, 1)


def test_a_sample_plays_on_and_can_be_sampled_for_another_seat():
    sample = played("old-maid", 4, seed=1, players=4).sample(1, 1)
    assert sample.send("take").accepted
    again = sample.sample(2, 1)
    assert experience(again, 2) == experience(sample, 2)
    assert hidden(again, 2) != hidden(sample, 2)


def test_a_bad_seat_or_seed_is_named():
    match = after(game("hearts"), "start-game 4")
    with pytest.raises(ValueError, match="no seat 5"):
        match.sample(5)
    with pytest.raises(TypeError, match="a seed is a whole number"):
        match.sample(1, seed="x")


WORDS = """
    players: {min: 2, max: 2}
    constants: {magic: please}
    variables:
      word: {type: text, seen_by: nobody}
      digits: {type: numbers, max: 8, seen_by: nobody}
    commands:
      start: {by: table}
      write: {takes: {text: text, n: {min: 1, max: 3}}}
      dial: {takes: {n: {min: 0, max: 9}}}
      ask: {by: table}
      reveal: {by: table}
    phases: {setup: {}, turn: {}}
    transitions:
      start: {from: setup, command: start, do: [new_game(2), next_player()], to: turn}
      write: {from: turn, command: write, do: [word = text, "digits = [n]", say(written)]}
      dial: {from: turn, command: dial, do: "digits = digits + [n]"}
      ask: {from: turn, command: ask, do: say(polite)}
      reveal: {from: turn, command: reveal, do: say(revealed)}
    messages:
      written: "Something is written."
      polite: "It is polite: {word == magic}."
      revealed: "It is {word} and {digits}."
"""


@pytest.mark.parametrize(
    ("lines", "name", "values"),
    [
        (["write sesame 2"], "digits", {(1,), (2,), (3,)}),
        (["write please 2", "ask"], "word", {"please"}),
        (["write sesame 2", "reveal"], "word", {"sesame"}),
        pytest.param(
            [*map("dial {}".format, "704913"), "reveal"], "digits", {(7, 0, 4, 9, 1, 3)}, marks=pytest.mark.sweep
        ),
    ],
    ids=["beside a text", "a text of the rules", "a text that is read out", "a code that is read out"],
)
def test_secret_texts_and_lists(tmp_path, lines, name, values):
    match = after(machine.load(write(tmp_path, WORDS)), "start", *lines)
    samples = [match.sample(1, seed) for seed in range(20 if len(values) > 1 else 3)]
    assert {state_of(sample).variables[name][0] for sample in samples} == values
    assert experience(samples[0], 1) == experience(match, 1)
