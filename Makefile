PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test check bench

run: .venv/.run
	$(BIN)/plystep $(ARGS)

test: .venv/.test
	$(BIN)/python -m plystep_harness.browser
	$(BIN)/python -m pytest $(ARGS)

# The JavaScript checks need Node; nothing else does.
check: .venv/.check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx --yes --package typescript@7.1.2 tsc
	npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings

bench: .venv/.test
	$(BIN)/python -m plystep_harness.browser
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Plystep needs Python 3.11 or newer. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[test,$*]'
	@touch $@
