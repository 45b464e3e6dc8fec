import sys

from support import run

STUBBORN_ROUNDS = """
import time
from treadlight.crosscheck.rounds import in_order

def swallow_every_exception():
    for _ in range(2000):
        try:
            time.sleep(0.1)
        except BaseException:
            pass

def quick():
    time.sleep(0.5)
    return "first"

if __name__ == "__main__":
    played = in_order([quick, swallow_every_exception, swallow_every_exception], jobs=2)
    print(next(played))
    played.close()
"""


def test_workers_stop_even_inside_code_that_swallows_exceptions(tmp_path):
    (tmp_path / "rounds.py").write_text(STUBBORN_ROUNDS)
    done = run(sys.executable, tmp_path / "rounds.py")
    assert (done.returncode, done.stdout) == (0, "first\n")
