PYTHON ?= python3
BIN := .venv/bin
PIP := -m pip install --quiet --disable-pip-version-check
PACKAGES := app crosscheck models puzzles search
SOURCES := pyproject.toml setup.py $(shell find $(PACKAGES) -name '*.py')

.PHONY: run test lint soak bench clean

run: .venv/installed
	$(BIN)/treadlight --version
	$(BIN)/treadlight solve --backend=search --show examples/ice.in examples/roses.in
	$(BIN)/treadlight solve --backend=cpsat examples/ice.in examples/roses.in
	$(BIN)/crosscheck --examples 200

test: .venv/installed
	$(BIN)/pytest --quiet --numprocesses 2

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p treadlight
	$(BIN)/lint-imports

# The search's soundness test at full length: 100,000 grids of each puzzle.
soak: .venv/installed
	SOUNDNESS_GRIDS=100000 $(BIN)/pytest --quiet --numprocesses 2 tests/search/test_soundness.py

# For example: make bench BENCH="search --peer theirs=./a.out"
bench: build/bench/installed
	build/bench/bin/python -m benchmarks $(BENCH)

clean:
	rm -rf .venv build *.egg-info
	find $(PACKAGES) -name '*.so' -delete

# Any change to the source reinstalls: a stale extension would silently run the old code.
.venv/installed: $(SOURCES)
	@echo "Setting up .venv; the first time, this takes a minute or two."
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python $(PIP) --editable '.[dev]' --config-settings editable_mode=strict
	touch $@

# The benchmark times what users get: an installed wheel.
build/bench/installed: $(SOURCES)
	test -x build/bench/bin/pip || $(PYTHON) -m venv build/bench
	rm -rf build/lib.*
	build/bench/bin/python $(PIP) .
	touch $@
