PYTHON ?= python3
BIN := .venv/bin

.PHONY: play web test lint pytest docs bench faults windows

play: .venv/.play
	@$(BIN)/keeper

web: .venv/.play
	@$(BIN)/keeper web

test:
	@$(MAKE) --no-print-directory -j2 lint pytest

pytest: .venv/.dev
	$(BIN)/python -m compileall -q keeper
	$(BIN)/pytest -q -n auto --dist worksteal -rfEs

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

faults: .venv/.dev
	KEEPER_KILLS=200 $(BIN)/pytest -q tests/store/test_faults.py

windows: .venv/.dev
	tests/windows/run

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks

docs: .venv/.dev
	$(BIN)/python -m tests.reference > docs/commands.md

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/python
	@echo "Setting up keeper in .venv ..."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[dev]"
	@touch $@ .venv/.play
