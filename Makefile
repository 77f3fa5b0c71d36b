# Short names for the tasks of run.py, which does the work on every system.
PYTHON ?= python3

.PHONY: play serve test test-web lint fuzz sweeps mutants oracles bench docs

play serve:
	@$(PYTHON) run.py $@ $(RULES)

test test-web lint fuzz sweeps mutants oracles bench docs:
	@$(PYTHON) run.py $@
