PYTHON ?= python3
TEXT ?= Thank you for your
BIN := .venv/bin
export TEXT

.PHONY: run test test-large lint

# The phrase goes through the environment, so quotes and other marks in it stay text.
run: override TEXT := $(value TEXT)
run: .venv/installed
	@$(BIN)/foreword predict -- "$$TEXT "

test: .venv/installed-dev
	$(BIN)/pytest -q

# This one downloads the large model.
test-large: .venv/installed-dev
	$(BIN)/pytest -q tests/real_model

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/installed

include benchmarks/bench.mk clients/editors.mk
