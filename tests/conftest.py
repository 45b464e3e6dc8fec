import os
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

import checkout

# NumPy's idle threads would spin for a fifth of a second in each of the many processes that the tests start.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=200)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--installed", action="store_true", help="refuse to run unless the installed package is current")


def pytest_configure(config):
    """Tests, and the commands that they start, never run code that is older than the source."""
    if stale := checkout.stale_modules():
        if config.getoption("installed"):
            raise pytest.UsageError(f"the installed treadlight is out of date: {stale[0]}")
        folder = tempfile.TemporaryDirectory(prefix="treadlight-")
        config.add_cleanup(folder.cleanup)
        checkout.assemble(Path(folder.name))
        sys.path.insert(0, folder.name)
        os.environ["PYTHONPATH"] = folder.name


def pytest_report_header():
    from treadlight.search import backend

    return f"treadlight: the current source, {'interpreted' if backend.__file__.endswith('.py') else 'compiled'}"


def pytest_generate_tests(metafunc):
    """A test that takes `backend` runs on every one."""
    from treadlight.backends import BACKENDS

    marked = any("backend" in mark.args[0] for mark in metafunc.definition.iter_markers("parametrize"))
    if "backend" in metafunc.fixturenames and not marked:
        metafunc.parametrize("backend", BACKENDS)
