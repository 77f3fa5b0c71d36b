"""`make test-web`: the `chromium` on the PATH, at a real server. A script's error, or a request elsewhere, fails."""

import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from web_support import Server

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tables"), "--seed", 5) as running:
        yield running


@pytest.fixture
def person(browser):
    """Gives a page in a browser of its own each time."""
    contexts, problems = [], []

    def page(pace="0", **device):
        contexts.append(context := browser.new_context(**({"reduced_motion": "reduce"} | device)))
        context.add_init_script(
            f"location.host && localStorage.setItem('cardmachine.pace', {json.dumps(json.dumps(pace))})"
        )
        context.on("weberror", lambda failure: problems.append(failure.error))
        context.on("console", lambda said: "Content Security Policy" in said.text and problems.append(said.text))
        context.on("request", lambda asked: asked.url.startswith("http://127.0.0.1:") or problems.append(asked.url))
        return context.new_page()

    yield page
    for context in contexts:
        context.close()
    assert not problems
