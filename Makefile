PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo test lint bench

demo: .venv/.run
	@$(BIN)/combatlog demo

test: .venv/.test
	$(BIN)/pytest --numprocesses auto

lint: .venv/.lint node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv/.bench
	$(BIN)/python benchmarks/run.py

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --no-audit --no-fund

.venv/.made:
	@$(PYTHON) -c 'import sys; sys.exit("combatlog needs Python 3.11 or newer; try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	@touch $@

.venv/.run: .venv/.made pyproject.toml constraints.txt
	$(INSTALL) --editable .
	@touch $@

.venv/.test .venv/.lint .venv/.bench: .venv/.%: .venv/.run
	$(INSTALL) --editable '.[$*]'
	@touch $@
