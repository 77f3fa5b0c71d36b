"""The terminal through prompt_toolkit: editing, history, Tab, and colour on Windows."""

import os
import sys
from collections.abc import Iterator

from prompt_toolkit import ANSI, PromptSession, print_formatted_text
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.output import ColorDepth, create_output
from prompt_toolkit.shortcuts import CompleteStyle

from machine.console.completion import next_words
from machine.console.console import Console
from machine.play.notation import PastLimit, split


def edited_lines(console: Console, prompt: str, colour: bool) -> Iterator[str]:
    """Each line typed, until Ctrl-D. Ctrl-C raises `KeyboardInterrupt`."""
    # Asking where the cursor is gains a one-line prompt nothing, and stalls terminals that do not answer.
    os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
    editor: PromptSession[str] = PromptSession(
        prompt,
        completer=_Moves(console),
        complete_while_typing=False,
        complete_style=CompleteStyle.MULTI_COLUMN,
        reserve_space_for_menu=4,
        color_depth=None if colour else ColorDepth.MONOCHROME,
        output=create_output(sys.stdout),
    )
    while True:
        try:
            yield from editor.prompt().split("\n")  # a paste can hold several lines
        except EOFError:
            return


def has_colour() -> bool:
    """Whether the terminal can take escape codes, as a console from before Windows 10 cannot."""
    if sys.platform == "win32":
        from prompt_toolkit.output.windows10 import is_win_vt100_enabled

        return is_win_vt100_enabled()
    return True


def print_in_colour(line: str) -> None:
    """Print a line that has escape codes. A Windows console shows them as text unless it is told otherwise."""
    if sys.platform == "win32":
        print_formatted_text(ANSI(line))
    else:
        print(line, flush=True)


class _Moves(Completer):
    def __init__(self, console: Console) -> None:
        self._console = console

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.current_line_before_cursor
        try:
            typed = split(text)
        except PastLimit:
            return
        begun = typed.pop() if typed and not text[-1].isspace() else ""
        if not text.endswith(begun):  # a quoted word, which is already whole
            return
        if [word.casefold() for word in typed] in (["save"], ["load"]):
            yield from PathCompleter(expanduser=True).get_completions(Document(begun), complete_event)
            return
        for word in next_words(self._console.view, typed, begun):
            yield Completion(f"{word} ", -len(begun), display=word)
