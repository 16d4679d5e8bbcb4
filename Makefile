PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

.PHONY: run test quick lint bench sweep walk recording browser

run: .venv/.ready  ## FLAGS are passed on, as in: make run FLAGS=--classroom
	$(BIN)/python -m svm_ui.server.command $(FLAGS)

test: browser
	$(BIN)/python -m pytest $(FLAGS)

quick: .venv/.ready  ## the tests that need no browser and little time
	$(BIN)/python -m pytest -m "not slow" $(FLAGS)

lint: .venv/.ready-to-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: browser
	$(BIN)/python -m benchmarks.library $(FLAGS)
	$(BIN)/python -m benchmarks.features $(FLAGS)
	$(BIN)/python -m benchmarks.reading
	$(BIN)/python -m benchmarks.problems
	$(BIN)/python -m benchmarks.browser
	$(BIN)/python -m benchmarks.first_visit
	$(BIN)/python -m benchmarks.classroom
	$(BIN)/python -m benchmarks.crowd
	$(BIN)/python -m benchmarks.room

sweep: .venv/.ready
	$(BIN)/python -m benchmarks.sweep $(FLAGS)

walk: browser
	$(BIN)/python -m tests.browser.walk $(FLAGS)

recording: browser
	$(BIN)/python -m docs.record

browser: .venv/.ready
	$(BIN)/python -m tests.tools

.venv/.ready: requirements.txt .python-version
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/.ready-to-lint: .venv/.ready requirements-dev.txt
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@
