PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
FOLDERS := $(shell sed -n 's/^"treadlight[a-z.]*" = "\(.*\)"$$/\1/p' pyproject.toml)
# Folders are listed too, so that deleting a file counts as a change.
SOURCES := setup.py $(shell find $(FOLDERS) -name __pycache__ -prune -o -print)

.PHONY: run test lint soak faults bench clean

run: .venv/installed
	$(BIN)/treadlight --version
	$(BIN)/treadlight solve --backend=search --show examples/ice.in examples/roses.in
	$(BIN)/treadlight solve --backend=cpsat examples/ice.in examples/roses.in
	$(BIN)/crosscheck --examples 200

test: .venv/installed
	$(BIN)/pytest --quiet --installed --numprocesses 2

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p treadlight
	$(BIN)/lint-imports

# The long sweeps, such as the search against its plain twin on 100,000 grids of each puzzle.
soak: .venv/installed
	$(BIN)/pytest --quiet --installed --numprocesses 2 -m soak

# Plants each fault of tests/faults, and sees whether bare crosscheck catches it.
faults: .venv/installed
	$(BIN)/python -m benchmarks faults $(BENCH)

# For example: make bench BENCH="search --peer theirs=./a.out"
bench: .venv/installed
	$(BIN)/python -m benchmarks $(BENCH)

clean:
	rm -rf .venv build *.egg-info

.venv/dependencies: pyproject.toml
	@echo "Setting up .venv; the first time, this takes a minute or two."
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) '.[dev]'
	touch $@

# A wheel, as users get. The stamp dates from before the build, so an edit made during it is not missed.
.venv/installed: .venv/dependencies $(SOURCES)
	touch $@.next
	$(PIP) --no-build-isolation --no-deps .
	mv $@.next $@
