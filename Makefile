PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test check bench

run: .venv/.run
	$(BIN)/plystep $(ARGS)

test: .venv/.test
	$(BIN)/python -m plystep_harness.browser
	$(BIN)/python -m pytest $(ARGS)

# The checks of JavaScript and CSS need Node; nothing else does. They also keep the pages to what Safari 16.4
# has: tsc is given the language of 2022 and the browser APIs of March 2023, and eslint the CSS.
check: .venv/.check node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx tsc --lib es2022 --types web
	npx biome ci --error-on-warnings
	npx eslint static/css

bench: .venv/.test
	$(BIN)/python -m plystep_harness.browser
	$(BIN)/python -m benchmarks $(ARGS)

node_modules/.installed: package.json
	npm install --silent --no-package-lock
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Plystep needs Python 3.11 or newer. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[test,$*]'
	@touch $@
