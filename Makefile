VERSION := $(shell cat .python-version)
IS_THAT_VERSION := -c 'import sys; sys.exit(not sys.version.startswith("$(VERSION)."))' 2> /dev/null
# The first Python on the path that is that version, under any usual name. One inside .venv may be about to go.
PYTHON ?= $(shell IFS=:; for name in python$(VERSION) python3 python; do for folder in $$PATH; do \
	[ "$$folder" -ef .venv/bin ] && continue; \
	"$$folder/$$name" $(IS_THAT_VERSION) && echo "$$folder/$$name" && exit; done; done)
MISSING := treadlight needs Python $(VERSION) on the path: get it from python.org, or with `uv python install $(VERSION)`
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest --quiet --installed --numprocesses 2 --dist worksteal
FOLDERS := $(shell sed -n 's/^"treadlight[a-z.]*" = "\(.*\)"$$/\1/p' pyproject.toml)
# Folders are listed too, so that deleting a file counts as a change.
SOURCES := setup.py $(shell find $(FOLDERS) -name __pycache__ -prune -o -print)

.PHONY: run test test-slow lint soak faults bench clean afresh

run: .venv/installed
	$(BIN)/treadlight --version
	$(BIN)/treadlight solve --backend=search --show examples/ice.in examples/roses.in
	$(BIN)/treadlight solve --backend=cpsat examples/ice.in examples/roses.in
	$(BIN)/crosscheck --examples 30

test: .venv/installed
	$(PYTEST) -m "not slow and not soak"

# Whole campaigns and other tests that take seconds each.
test-slow: .venv/installed
	$(PYTEST) -m slow

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p treadlight
	$(BIN)/lint-imports

# The long sweeps, such as the search against its plain twin on 100,000 grids of each puzzle.
soak: .venv/installed
	$(PYTEST) -m soak

# Plants each fault of tests/faults, and sees whether bare crosscheck catches it.
faults: .venv/installed
	$(BIN)/python -m benchmarks faults $(BENCH)

# For example: make bench BENCH="search --peer theirs=./a.out"
bench: .venv/installed
	$(BIN)/python -m benchmarks $(BENCH)

clean:
	rm -rf .venv build *.egg-info

# A .venv from another version of Python, or one that was left half made, is made afresh.
$(BIN)/pip: $(shell $(BIN)/python $(IS_THAT_VERSION) || echo afresh)
	@"$(or $(PYTHON),$(error $(MISSING)))" $(IS_THAT_VERSION) || { echo "$(PYTHON) is not Python $(VERSION)" >&2; exit 1; }
	"$(PYTHON)" -m venv --clear .venv

.venv/dependencies: $(BIN)/pip pyproject.toml
	@echo "Setting up .venv; the first time, this takes a minute or two."
	$(PIP) --only-binary :all: '.[dev]'
	touch $@

# A wheel, as users get. The stamp dates from before the build, so an edit made during it is not missed.
.venv/installed: .venv/dependencies $(SOURCES)
	touch $@.next
	$(PIP) --no-build-isolation --no-deps .
	mv $@.next $@
