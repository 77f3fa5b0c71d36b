"""What the generator may specialise on, and what must never get into its code."""

import re

import pytest
from native.native_support import trial_of
from support import variant

from machine.native.program import generate


def forms(rules, bots="eager,eager"):
    return {pile: form.__name__ for pile, form in generate(trial_of(rules, bots)).forms.items()}


def test_unread_order_makes_a_mask_and_drawing_from_the_top_a_lazy_shuffle():
    assert forms("crazy-eights") == {"stock": "Lazy", "discard": "Listed", "hand": "Masked"}


@pytest.mark.parametrize(
    ("change", "pile"),
    [
        ("decks: {twice: AH..KH AH..KH}", "hand"),
        ("reactions: {more: {after: dealt, do: 'fill(stock, testDeck)'}}", "hand"),
        ("strategies: {eager: {play-card: 1 if card == hand.top else 0}}", "hand"),
        ("reactions: {note: {after: drawn(card), when: card.rank == A, do: reverse()}}", "hand"),
        ("reactions: {note: {after: dealt, when: stock.bottom.rank == A, do: reverse()}}", "stock"),
    ],
)
def test_without_proof_a_pile_is_a_plain_list(tmp_path, change, pile):
    assert forms(variant(tmp_path, change))[pile] == "Listed"


def test_no_name_or_text_of_the_rules_gets_into_the_code(tmp_path):
    rules = variant(
        tmp_path,
        """
        name: zzgame
        constants: {zzconstant: "zz); import os #"}
        variables: {zzvariable: {start: zztext}}
        values: {zzvalue(number zzparameter): zzparameter + len(hand)}
        reactions: {zzreaction: {after: dealt, when: zzvalue(1) > 2, do: zzvariable = zzconstant}}
        """,
    )
    source = generate(trial_of(rules, "eager,eager")).source
    assert "zz" not in source
    assert re.fullmatch(r"[\w\s()\[\]:,=!<>+\-*/%&|^]+", source, re.ASCII)


def test_players_seed_and_move_limit_need_no_new_code():
    first = generate(trial_of("crazy-eights", "eager,eager"))
    assert generate(trial_of("crazy-eights", "eager,eager,eager", seed=9, max_moves=7)).source == first.source
