"""What the tests of `crosscheck --against` share."""

import json

from mistakes import FOLDER, command_for
from support import call

RIGHT = command_for(FOLDER / "ice.py")
# Pieces of shell scripts. The first counts the mazes of the input, and the second then answers them.
COUNT = 'input=$(cat); mazes=$(($(echo "$input" | grep -c " ") - 1))'
SOLVE = f'echo "$input" | {RIGHT}'
SPIN = "while :; do :; done"


def against(folder, program, *options, puzzle="ice", examples=15):
    """The examples end it, not the time, so the machine's speed does not matter."""
    words = "--puzzle", puzzle, "--seed", 1, "--examples", examples, "--against", program
    return call("crosscheck", *words, *options, cwd=folder)


def failures_in(done):
    assert done.returncode == 1, done.stdout + done.stderr
    [program] = json.loads(done.stdout)["programs"]
    return program["failures"]
