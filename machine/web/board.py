"""One person's dealings with a game: what they ask for, and the board that they get back."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from markupsafe import Markup

from machine.base.faults import RuleError
from machine.play.legality import Move
from machine.play.notation import quoted, split, write_move
from machine.web import controls
from machine.web.frames import FRAMES_A_VERSION, BoardFrame
from machine.web.hosted_game import HostedGame, Refusal
from machine.web.picking import Picking
from machine.web.scene import Scene
from machine.web.tables import Table
from machine.web.templating import render

Form = Mapping[str, Sequence[str]]
"""The values of each field of a request."""

_pickings: WeakKeyDictionary[HostedGame, dict[int, tuple[int, Picking]]] = WeakKeyDictionary()


class Answer(NamedTuple):
    """What a request leaves on the board: the ids of what is chosen, a refusal, a hinted line, or faults."""

    picks: Sequence[str] = ()
    refusal: Sequence[str] = ()
    hint: str | None = None
    faults: str = ""


def act(table: Table, seat: int, form: Form) -> Answer:
    """Do what a click, a button or a field asks. Raises `Refusal` or `RuleError`."""
    hosted, picks = table.hosted, form.get("pick", ())
    if "click" in form or "double" in form:
        picking = _picking(hosted, seat)
        chosen, clicked = picking.picks(picks), picking.picks(form.get("click", ()))
        outcome = picking.click(chosen, clicked[0]) if clicked else picking.shortcut(chosen) or chosen
        if not isinstance(outcome, Move):
            return Answer([spot.id for spot in outcome])
        hosted.send(seat, write_move(hosted.rules, hosted.state, outcome), table.journal)
    elif "line" in form:
        hosted.send(seat, form["line"][0], table.journal)
    elif "command" in form:
        if not all(word.strip() for word in form.get("word", ())):
            raise Refusal("Fill in each field first.")
        words = [quoted(word.strip()) for word in form.get("word", ())]
        hosted.send(seat, " ".join([form["command"][0], *words, *form.get("cards", ())]), table.journal)
    elif "undo" in form:
        hosted.undo(table.journal)
    elif "end" in form:
        hosted.end(table.journal)
    return Answer()


def board(table: Table, seat: int, after: int | None, answer: Answer, skip: bool = False) -> Markup:
    """The frame that follows the one numbered `after`, or else the latest, which alone can be clicked."""
    hosted = table.hosted
    frame = _following(hosted, after, skip)
    is_latest = frame is hosted.frames[-1]
    picking, is_over, faults = None, hosted.stored.ended and is_latest, answer.faults
    try:
        picking = _picking(hosted, seat) if is_latest else None
        is_over = is_latest and hosted.is_over
    except RuleError as fault:
        faults = faults or hosted.fault_text(fault)
    picks = picking.picks(answer.picks) if picking else ()
    hinted = hosted.referee.read(picking.state, split(answer.hint)) if picking and answer.hint else None
    if picking and hinted:
        picks = picking.picks_for(hinted)
    scene, blanks = Scene(hosted, seat, frame, picking, picks), []
    try:
        blanks = [*controls.blanks(hosted, picking, scene.words)] if picking and not is_over else []
    except RuleError as fault:
        faults = faults or hosted.fault_text(fault)
    mover = picking if picking and not is_over and (picking.has_a_choice or blanks) else None
    return render(
        "board.html",
        scene=scene,
        frame=frame,
        is_snapshot=frame.number % FRAMES_A_VERSION != 0,
        is_latest=is_latest,
        is_over=is_over,
        may_move=mover is not None,
        takes_cards=bool(picking and picking.takes_cards),
        may_undo=hosted.may_undo if len(hosted.people) == 1 else None,
        has_an_earlier_game=table.earlier is not None,
        picks=[spot.id for spot in picks],
        refusal=scene.words.lines(answer.refusal) or [*map(scene.words.line, answer.refusal)],
        trouble=table.trouble,
        faults=faults,
        hint=hinted and controls.Button(answer.hint or "", scene.words.move(hinted), True),
        prompt=controls.prompt(hosted, mover, scene.words) if mover else [],
        buttons=[*controls.buttons(hosted, mover, picks, scene.words)] if mover else [],
        blanks=blanks,
    )


def _following(hosted: HostedGame, after: int | None, skip: bool) -> BoardFrame:
    later = () if after is None else (frame for frame in hosted.frames if frame.number > after)
    return next((frame for frame in later if frame.summary or not skip), hosted.frames[-1])


def _picking(hosted: HostedGame, seat: int) -> Picking:
    """Listing the moves is most of the cost of a click, so it is done once for each position."""
    kept = _pickings.setdefault(hosted, {})
    if seat not in kept or kept[seat][0] != hosted.stored.version:
        kept[seat] = hosted.stored.version, Picking(hosted, seat)
    return kept[seat][1]
