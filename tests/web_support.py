"""A real server on a free loopback port, and a small client that reads its pages as a browser would."""

import html
import http.client
import json
import re
import subprocess
import sys
import time
from functools import cached_property
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit


class Server:
    def __init__(self, folder, *arguments, port=0, cwd=None):
        self.folder, self.arguments, self._cwd = folder, arguments, cwd
        self.start(port)

    def start(self, port=None):
        words = ["serve", "--port", self.port if port is None else port, "--data", self.folder, *self.arguments]
        command = [sys.executable, "-m", "machine", *map(str, words)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=self._cwd)
        self.url = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.host, self.port = urlsplit(self.url).hostname, urlsplit(self.url).port

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.kill()

    def ask(self, path, form=None, headers=None):
        """A GET, or with `form` a POST. Like the page, it waits out a limit. It follows no redirect."""
        while (reply := self.ask_once(path, form, headers)).status == 429:
            time.sleep(0.05)
        return reply

    def ask_once(self, path, form=None, headers=None):
        connection = http.client.HTTPConnection(self.host, self.port, timeout=60)
        body = form if isinstance(form, bytes | None) else urlencode(form, doseq=True)
        connection.request("GET" if form is None else "POST", path, body, headers or {})
        reply = connection.getresponse()
        text = reply.read().decode()
        connection.close()
        return Reply(reply.status, dict(reply.getheaders()), text)

    def table(self, game, seats, query="", **fields):
        """A `Seat` for each person. `seats` has a strategy for each bot, and "" for each person."""
        form = {"players": len(seats), **{f"seat{n}": bot for n, bot in enumerate(seats, 1)}, **fields}
        reply = self.ask(f"/new/{game}{query}", form)
        assert reply.status == 303, reply.words
        _, _, table, keys = reply.headers["location"].split("/")
        return [Seat(self, f"/seat/{table}/{key}") for key in keys.split(".")]


class Reply(NamedTuple):
    status: int
    headers: dict
    text: str

    @property
    def words(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", "", self.text)).split())


def tags_with(text, attribute):
    """The attributes of each tag that has this one, given as `name` or `name="value"`."""
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.append(dict(attributes))
    for found in re.finditer(re.escape(attribute), text):  # to parse the whole page would take longer than to serve it
        parser.feed(text[text.rfind("<", 0, found.start()) : text.find(">", found.end()) + 1])
    name, _, value = attribute.partition("=")
    return [tag for tag in tags if name in tag and (not value or tag[name] == value.strip('"'))]


class Board:
    """What a board offers: its buttons, and the picks that the next click sends along."""

    def __init__(self, reply):
        assert reply.status == 200, reply
        self.text, self._reply = reply.text, reply
        (self.data,) = tags_with(self.text, 'id="board"')
        self.frame, self.is_to_move = int(self.data["data-frame"]), "data-to-move" in self.data
        self.picks = [tag["value"] for tag in tags_with(self.text, 'name="pick"')]
        self.lines = [tag["value"] for tag in tags_with(self.text, 'name="line"')]
        self.is_over = bool(tags_with(self.text, 'name="next"'))

    @cached_property
    def words(self):
        return self._reply.words

    @cached_property
    def clicks(self):
        return tags_with(self.text, 'name="click"')

    @cached_property
    def cards(self):
        return [tag["data-card"].split("/")[0] for tag in tags_with(self.text, "data-card")]

    def part(self, name):
        """The text of the paragraph with that class."""
        found = re.search(rf'<(p|pre) class="{name}">(.*?)</\1>', self.text, re.DOTALL)
        return Reply(200, {}, found[2]).words if found else ""

    def spot(self, name):
        """The id of a card, or of whatever has a label that begins so."""
        cards = [tag for tag in self.clicks if tag.get("data-card", "").startswith(f"{name}/")]
        return (cards or [tag for tag in self.clicks if tag["aria-label"].startswith(name)])[0]["value"]

    @property
    def legal(self):
        marked = [tag for tag in self.clicks if "legal" in tag["class"].split()]
        return {tag.get("data-card", "").split("/")[0] or tag["aria-label"].split(",")[0] for tag in marked}


class Seat:
    def __init__(self, server, link):
        self.server, self.link = server, link

    def board(self, after=None):
        return Board(self.server.ask(f"{self.link}/board" + ("" if after is None else f"?after={after}")))

    def my_turn(self):
        """The board once this person is to move, or the game is over."""
        board = self.board()
        while not (board.is_to_move or board.is_over):
            board = self.board(after=board.frame)
        return board

    def do(self, on=None, **fields):
        board = on or self.board()
        return Board(self.server.ask(f"{self.link}/move", {"frame": board.frame, "pick": board.picks, **fields}))

    def click(self, *names):
        board = self.board()
        for name in names:
            board = self.do(board, click=board.spot(name))
        return board

    @property
    def file(self):
        return self.server.folder / f"{self.link.split('/')[2]}.table"

    @property
    def moves(self):
        """The lines on disk, after the one that dealt."""
        entries = map(json.loads, self.file.read_text().splitlines())
        return [entry["line"] for entry in entries if entry.get("player") is not None]
