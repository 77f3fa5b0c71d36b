"""Whatever is typed, the console answers with printable lines, and a refusal changes nothing."""

from console.console_support import EVERY_GAME, console_after, game, seating
from hypothesis import given
from hypothesis import strategies as st
from language.bench_support import BENCH

from machine.base.text import CONTROL
from machine.console.completion import next_words, suggestion
from machine.play.notation import split
from machine.session.match import referee_of, state_of

# `save` and `load` are left to test_save_mutations.py: here they would get random paths.
OWN = ["help", "moves", "why", "undo"]
ODD = [
    "1",
    "2",
    "4",
    "0",
    "-1",
    "9" * 20,
    "true",
    "testDeck",
    "8S",
    "1-red",
    "Wild",
    "t♥",
    "H",
    "Q",
    '"',
    '""',
    "'",
    "{player}",
    "%s",
]
TEXT = st.text(st.characters(exclude_categories=()) | st.sampled_from("\x1b\x00\t\r\n\"' \ufeff"), max_size=12)


@given(st.sampled_from([*EVERY_GAME, (BENCH,)]), st.integers(), st.sets(st.integers(2, 4)), st.booleans(), st.data())
def test_any_lines(names, seed, bot_seats, begun, data):
    rules = game(*names)
    checked = referee_of(rules).rules
    bots = dict.fromkeys(bot_seats, checked.simulation.bots)
    session = console_after(*(seating(rules) if begun else ()), rules=rules, seed=seed, bots=bots)
    word = st.sampled_from([*OWN, *checked.commands]) | st.sampled_from(ODD) | TEXT
    made_up = st.builds(lambda *words: " ".join(words), st.sampled_from([*OWN, *checked.commands]), word, word)
    for _ in range(12):
        listed = st.sampled_from(session.answer("moves") or [""])
        line = data.draw(listed | listed.map("why {}".format) | made_up | st.lists(word, max_size=5).map(" ".join))
        words, before = split(line), state_of(session.match)
        if words and words[0].casefold() in ("save", "load"):
            continue
        offered = [*next_words(session.view, words, ""), *([suggestion(session.view, words)] if words else [])]
        assert all(offer is None or offer.strip() for offer in offered)
        assert not CONTROL.search("".join(session.answer(line)))
        assert session.accepted or state_of(session.match) is before
