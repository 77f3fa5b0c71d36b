PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint fuzz bench docs

play: .venv/play-ready
	@$(BIN)/cardmachine play $(RULES)

test: .venv/dev-ready
	$(BIN)/behave
	$(BIN)/pytest -q -n auto

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

fuzz: .venv/dev-ready
	$(BIN)/pytest -q -n auto --hypothesis-profile long tests/fuzz

bench: .venv/dev-ready
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[bench]' >&2
	@$(BIN)/python -m compileall -q machine >&2
	@$(BIN)/python tests/benchmarks/run.py

docs: .venv/play-ready
	$(BIN)/python -m machine.describe.reference > docs/reference.md

# Set-up writes to stderr and reads nothing, so that `make play` can stand in a pipe.
$(BIN)/python:
	@echo "Making a virtual environment in .venv" >&2
	@$(PYTHON) -m venv .venv >&2 </dev/null

.venv/play-ready: pyproject.toml | $(BIN)/python
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check -e . >&2 </dev/null
	@$(BIN)/python -m compileall -q machine >&2
	@touch $@

.venv/dev-ready: pyproject.toml | $(BIN)/python
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[dev]' >&2 </dev/null
	@$(BIN)/python -m compileall -q machine >&2
	@touch $@ .venv/play-ready
