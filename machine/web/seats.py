"""All that a seat's link leads to: its page, its boards, its moves, and the scenario of a finished game."""

import asyncio
import re
from collections.abc import Awaitable

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from machine.base.faults import RuleError
from machine.language.describe.rulebook import rulebook
from machine.session.match import document_of, referee_of
from machine.web import limits
from machine.web.board import Answer, act, board
from machine.web.frames import FRAMES_A_VERSION
from machine.web.hosted_game import Refusal
from machine.web.requests import form_of, number_in, page, spend
from machine.web.scenario import scenario
from machine.web.tables import Table, Tables


class Seats:
    """The routes under a seat's link. If the server `is_local`, whoever holds a link is at its machine."""

    def __init__(self, tables: Tables, is_local: bool) -> None:
        self._tables, self._is_local = tables, is_local

    async def page(self, request: Request) -> Response:
        """The whole page, with the latest board."""
        table, seat = await self._seat(request)
        shown = await table.run(lambda: board(table, seat, None, Answer()))
        name, seats = table.hosted.rules.name, table.hosted.seats
        home = "/games" if self._is_local else None
        return page("seat.html", name=name, board=shown, person=seats[seat].name or f"seat {seat + 1}", home=home)

    async def rules(self, request: Request) -> Response:
        """How this game is played."""
        table, _ = await self._seat(request)
        hosted = table.hosted
        rules, document = referee_of(hosted.game).rules, document_of(hosted.game)
        book = await asyncio.to_thread(rulebook, rules, document, hosted.stored.ruleset.house_rules)
        return page("rules.html", book=book, commands=hosted.rules.commands.values())

    async def board(self, request: Request) -> Response:
        """The frame that follows the one numbered `after`, once there is one. With no news in time, no content.

        With `skip`, it is the latest frame, or the end of a hand on the way there.
        """
        table, seat = await self._seat(request)
        form = await form_of(request)
        after, changed, trouble = number_in(form, "after"), table.changed, table.trouble
        if after == table.latest:
            if "now" not in form and not self._tables.closing:
                await _first_of(changed.wait(), request.receive())
            if after == table.latest and trouble == table.trouble:
                return Response(status_code=204)

        def draw() -> str:
            keeps_picks = after is not None and table.hosted.is_fresh(seat, after // FRAMES_A_VERSION)
            picks = form.get("pick", [])[: limits.PICKS] if keeps_picks else ()
            return board(table, seat, None if picks else after, Answer(picks), skip="skip" in form)

        return _fragment(await table.run(draw))

    async def move(self, request: Request) -> Response:
        """Act on a click on the board numbered `frame`. One that comes twice, or too late, does nothing."""
        table, seat = await self._seat(request)
        form = await form_of(request)
        form["pick"] = form.get("pick", [])[: limits.PICKS]
        if (frame := number_in(form, "frame")) is None:
            raise HTTPException(400, "A move needs the field `frame`: the number of the board on which it was made.")
        version, hint = -(-frame // FRAMES_A_VERSION), Answer()  # a snapshot belongs to the move that it is part of
        if "next" in form:
            spend(self._tables.dealing)
        if "hint" in form:
            hint = await _hint(table, seat)

        def move() -> str:
            hosted, answer = table.hosted, Answer()
            latest = table.latest
            # The bots may still be playing while a person takes their move back, or gives the game up.
            is_fresh = hosted.is_fresh(seat, version, across_bots="undo" in form or "end" in form)
            try:
                if is_fresh and "next" in form:
                    table.next_game(self._tables.seed_after(table))
                elif is_fresh:
                    answer = hint if "hint" in form else act(table, seat, form)
            except Refusal as refusal:
                answer = Answer(form["pick"] if "line" in form else (), refusal.args)
            except RuleError as faults:
                answer = Answer(faults=str(faults) if "next" in form else hosted.fault_text(faults))
            return board(table, seat, latest if is_fresh else frame, answer)

        return _fragment(await table.run(move, urgent=True))

    async def scenario(self, request: Request) -> Response:
        """The last game that is over, as a feature file. It shows every hand, and the seed."""
        table, _ = await self._seat(request)

        def write() -> tuple[str, str]:
            if not (stored := table.hosted.stored if table.hosted.is_over else table.earlier):
                raise HTTPException(
                    409, "A game can be downloaded once it is over, since its scenario shows every card."
                )
            return table.hosted.rules.name, scenario(stored, with_folders=self._is_local)

        name, text = await table.run(write)
        file = re.sub(r"[^A-Za-z0-9-]", "", name) or "game"
        return PlainTextResponse(text, headers={"content-disposition": f'attachment; filename="{file}.feature"'})

    async def _seat(self, request: Request) -> tuple[Table, int]:
        if not (found := await self._tables.find(request.path_params["table"], request.path_params["key"])):
            days = limits.DAYS_KEPT
            raise HTTPException(
                404, f"No seat has this link. Was it copied whole? A table is kept for {days} days after its last move."
            )
        spend(found[0].rates[found[1]])
        return found


async def _hint(table: Table, seat: int) -> Answer:
    try:
        line = await table.hint(seat)
    except Refusal as refusal:
        return Answer(refusal=refusal.args)
    except RuleError as faults:
        return Answer(faults=table.hosted.fault_text(faults))
    return Answer(hint=line, refusal=() if line else ("You have no move to choose now.",))


async def _first_of(*waits: Awaitable[object]) -> None:
    """Wait for a change at the table, for the browser to leave, or for the time to run out."""
    tasks = [asyncio.ensure_future(wait) for wait in waits]
    try:
        await asyncio.wait(tasks, timeout=limits.WAITING_SECONDS, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()


def _fragment(html: str) -> Response:
    return HTMLResponse(html.encode(errors="replace"))
