"""Measures the harness: does bare `crosscheck`, compiled, catch and shrink each planted fault?"""

import json
import shlex
import shutil
import statistics
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

from benchmarks.inputs import Inputs
from benchmarks.timing import quoted, row, table, time_once
from treadlight import parse

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from checkout import sources  # noqa: E402
from faults.planting import FAULTS, plant  # noqa: E402

_SEEDS = 5
_STUCK = 120  # seconds
_WORKSHOP = ROOT / "build" / "faults"


def run(inputs: Inputs, options: Namespace) -> None:
    site = _faulty_installation()
    seeds = range(options.seed, options.seed + _SEEDS)
    columns = "caught", "fully shrunk", "median time", "by the properties", "what the fault did", "median shrunk size"
    table(f"Planted faults, with --seed {seeds[0]} to {seeds[-1]}", "fault", *columns)
    missed = []
    for number, fault in enumerate(FAULTS):
        if options.only in f"{fault.file} {fault.name}":
            environment = f"env PYTHONPATH={quoted(site)} PLANTED_FAULT={number}"
            catches = [catch for seed in seeds if (catch := _campaign(environment, seed, inputs.scratch))]
            if catches and not _repeats(environment, catches[0][1], inputs.scratch):
                raise SystemExit(f"the saved grid does not tell '{fault.name}' from the real backends")
            row(f"{fault.file.split('/')[0]}, {fault.puzzle}: {fault.name}", *_summary(catches))
            if len(catches) < _SEEDS:
                missed.append(fault.name)
    if missed:
        raise SystemExit(f"missed on some seed: {'; '.join(missed)}")


def _faulty_installation() -> Path:
    """One build holds every fault."""
    source, site = _WORKSHOP / "source", _WORKSHOP / "site"
    shutil.rmtree(site, ignore_errors=True)
    for file in source.glob("[!b]*/**/*.py"):  # all but the last build's own files, which save time
        file.unlink()
    for file in [*sources().values(), *(ROOT / name for name in ("pyproject.toml", "setup.py", "README.md"))]:
        (source / file.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, source / file.relative_to(ROOT))
    plant(source)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-build-isolation"]
    subprocess.run([*pip, "--no-deps", "--target", site, source], check=True)
    return site


def _campaign(environment: str, seed: int, scratch: Path) -> tuple[float, dict] | None:
    timing = time_once(f"{environment} crosscheck --json --seed {seed} --out {quoted(scratch)}", timeout=_STUCK)
    found = json.loads(timing.output)["disagreement"] if timing.status == 1 else None
    return (timing.seconds, found) if found and found["size_shrunk"] else None


def _repeats(environment: str, found: dict, scratch: Path) -> bool:
    """The saved grid shows the fault again, and is clean without it."""
    repeat = shlex.join([*shlex.split(found["saved"]["repeat"]), "--out", str(scratch)])
    return time_once(f"{environment} {repeat}").status == 1 and time_once(repeat).status == 0


def _summary(catches: list[tuple[float, dict]]) -> list[str]:
    if not catches:
        return [f"0 of {_SEEDS}", "", "", "", "", ""]
    findings = [found for _, found in catches]
    grids = sorted((parse(found["input"])[0] for found in findings), key=lambda grid: grid.width * grid.height)
    middle = grids[len(grids) // 2]
    return [
        f"{len(catches)} of {_SEEDS}",
        str(sum(found["fully_shrunk"] for found in findings)),
        f"{statistics.median(seconds for seconds, _ in catches):.1f} s",
        ", ".join(sorted({found["property"] for found in findings})),
        ", ".join(sorted(set(map(_effect, findings)))),
        f"{middle.width}×{middle.height}",
    ]


def _effect(found: dict) -> str:
    words = [claim["says"] for claim in found["claims"]]
    if len(words) == 2:
        return "false bound" if any("at least" in claim for claim in words) else "wrong answer"
    return "false route or proof" if words[0].startswith("BackendError") else "crash"
