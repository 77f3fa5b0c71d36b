"""Steps that check the position: what was accepted, whose turn it is, and where the cards are."""

from collections import Counter

from machine.base.types import Type, Value, written
from machine.spec.failures import Failure, Mismatch, expect
from machine.spec.sitting import Context, lines_of, sitting_of
from machine.spec.wording import Place, cards_in, known, seat_of, step, then, value_in


@then("the command is accepted")
def is_accepted(context: Context) -> None:
    sitting_of(context).require_accepted()


@then("the command is refused")
def is_refused(context: Context) -> None:
    sitting = sitting_of(context)
    if sitting.accepted():
        raise Mismatch(f"`{sitting.commands[-1]}` was accepted.", ["refused"], ["accepted", *sitting.reply])


@then("nothing has changed")
def nothing_changed(context: Context) -> None:
    sitting = sitting_of(context)
    after, before = sitting.state, sitting.last_position()
    changed = [part for part in after.__slots__ if getattr(after, part) != getattr(before, part)]
    expect("What changed", "nothing", ", ".join(changed).replace("_", " ") or "nothing")


@then("the phase is {phase:Name}")
def phase_is(context: Context, phase: str) -> None:
    sitting = sitting_of(context)
    expect("The phase", known("phase", phase, sitting.rules.phases), sitting.state.phase)


@then("the game is over")
def is_over(context: Context) -> None:
    _over(context, "over")


@then("the game is not over")
def is_not_over(context: Context) -> None:
    _over(context, "not over")


@then("it is {player:Whose} turn")
def turn_is(context: Context, player: str) -> None:
    state = sitting_of(context).state
    seat_of(state, player)
    expect("The turn", f"player {player}", f"player {state.ids[state.turn]}")


@then("play runs forwards")
def runs_forwards(context: Context) -> None:
    _direction(context, "forwards")


@then("play runs backwards")
def runs_backwards(context: Context) -> None:
    _direction(context, "backwards")


@then("{count:Number} player{:S} {:Is} seated")
def players_seated(context: Context, *_: str, count: int) -> None:
    expect("The number of players", count, len(sitting_of(context).state.ids))


@then("{player:Player} has won")
def has_won(context: Context, player: str) -> None:
    have_won(context, [player])


@then("nobody has won")
def nobody_has_won(context: Context) -> None:
    have_won(context, [])


@then("players {players:Names} have won")
def have_won(context: Context, players: list[str]) -> None:
    state = sitting_of(context).state
    expected, actual = (
        ", ".join(f"player {state.ids[seat]}" for seat in sorted(seats)) or "nobody"
        for seats in ([seat_of(state, player) for player in players], state.winners)
    )
    expect("The winner", expected, actual)


@then("{place:Place} {:Is} {value}")
def place_is(context: Context, _: str, place: Place, value: str) -> None:
    sitting = sitting_of(context)
    store, entries, index = place.find(sitting.rules, sitting.state)
    if (expected := value_in(value, store, sitting.rules, sitting.state)) != entries[index]:
        shown = [[written(one, store.type, sitting.state.ids) or "empty"] for one in (expected, entries[index])]
        raise Mismatch(f"{place} is not as expected.", *shown)


@then("{place:Place} {:Is}, from the top, {cards}")
def pile_from_the_top(context: Context, _: str, place: Place, cards: str) -> None:
    expect(f"{place}, from the top,", _shown(cards_in(cards)), _shown(_pile(context, place)[::-1]))


@then("{place:Place} {:Is}, in any order, {cards}")
def pile_in_any_order(context: Context, _: str, place: Place, cards: str) -> None:
    expect(f"{place}, sorted,", _shown(sorted(cards_in(cards))), _shown(sorted(_pile(context, place))))


@then("the top of {place:Place} is {cards:Cards}")
def top_is(context: Context, place: Place, cards: str) -> None:
    expected = _some_cards(cards)
    expect(f"{place}, at its top,", _shown(expected), _shown(_pile(context, place)[::-1][: len(expected)]))


@then("the top of {place:Place} is not {cards:Cards}")
def top_is_not(context: Context, place: Place, cards: str) -> None:
    unwanted = _some_cards(cards)
    if _pile(context, place)[::-1][: len(unwanted)] == unwanted:
        raise Mismatch(f"{place} has these cards on top.", [f"not {cards}"], [_shown(unwanted)])


@then("{place:Place} has {count:Number} card{:S}")
def pile_size(context: Context, _: str, place: Place, count: int) -> None:
    expect(f"{place}'s number of cards", count, len(_pile(context, place)))


@then("{place:Place} includes {cards}")
def pile_includes(context: Context, place: Place, cards: str) -> None:
    if Counter(_some_cards(cards)) - Counter(pile := _pile(context, place)):
        raise Mismatch(f"{place} lacks some of these cards.", [cards], [_shown(pile)])


@then("{place:Place} does not include {cards}")
def pile_lacks(context: Context, place: Place, cards: str) -> None:
    if set(_some_cards(cards)).intersection(pile := _pile(context, place)):
        raise Mismatch(f"{place} has some of these cards.", [f"none of {cards}"], [_shown(pile)])


@then("the legal moves are:")
def moves_are(context: Context) -> None:
    expected, actual = sorted(filter(None, lines_of(context))), sorted(sitting_of(context).moves())
    if expected != actual:
        raise Mismatch("The legal moves, sorted, are not as expected.", expected, actual)


@step("{move:Text} is a legal move")
def is_legal(context: Context, move: str) -> None:
    if not sitting_of(context).allows(move):
        raise Mismatch("This move would be refused.", [move], sitting_of(context).moves())


@step("{move:Text} is not a legal move")
def is_not_legal(context: Context, move: str) -> None:
    if sitting_of(context).allows(move):
        raise Mismatch("This move would be accepted.", [f"not {move}"], sitting_of(context).moves())


def _over(context: Context, expected: str) -> None:
    sitting = sitting_of(context)
    expect("The game", expected, "over" if sitting.rules.phases[sitting.state.phase].ending else "not over")


def _direction(context: Context, expected: str) -> None:
    expect("The direction of play", expected, "forwards" if sitting_of(context).state.direction > 0 else "backwards")


def _pile(context: Context, place: Place) -> list[int]:
    sitting = sitting_of(context)
    _, entries, index = place.find(sitting.rules, sitting.state, piles_only=True)
    return list(entries[index])


def _some_cards(text: str) -> list[int]:
    if not (cards := cards_in(text)):
        raise Failure("This step needs at least one card.")
    return cards


def _shown(cards: Value) -> str:
    return written(cards, Type.CARDS) or "empty"
