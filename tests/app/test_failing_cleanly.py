"""Every command fails cleanly, and loses no file."""

import os

import pytest

from support import ROOT, run, with_preamble

MAZE = ROOT / "examples" / "ice.in"
BUFFERED = {"PYTHONUNBUFFERED": ""}
NEEDS_A_FULL_DEVICE = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
PRINTING = [
    f"treadlight solve {MAZE}",
    f"treadlight solve --show {MAZE}",
    "treadlight generate ice --seed 1 --count 999",
    "treadlight --help",
    "crosscheck --version",
    "crosscheck --examples 2 --backend search",
]


@pytest.mark.parametrize("redirection", [">&-", pytest.param(">/dev/full", marks=NEEDS_A_FULL_DEVICE)])
@pytest.mark.parametrize("command", PRINTING)
def test_output_that_cannot_be_written_is_one_line(command, redirection):
    done = run("sh", "-c", f"{command} {redirection}", env=BUFFERED)
    assert len(done.stderr.splitlines()) == 1, done.stderr
    assert done.returncode == 2, done.stderr


def test_a_closed_input_is_named():
    done = run("sh", "-c", "treadlight solve <&-")
    assert done.stderr == "treadlight: <stdin>: Bad file descriptor\n"
    assert done.returncode == 2


@pytest.mark.parametrize("redirection", ["2>&-", pytest.param("2>/dev/full", marks=NEEDS_A_FULL_DEVICE)])
def test_messages_that_cannot_be_written_change_nothing(redirection):
    done = run("sh", "-c", f"treadlight solve {MAZE} absent.in {redirection}", env=BUFFERED)
    assert done.stdout == "30\n"
    assert done.returncode == 2


def on_loading_or_tools(statement):
    return f"""
import os, signal, sys, time
def hook(event, details):
    if event == "import" and details[0] == "ortools":
        {statement}
sys.addaudithook(hook)"""


@pytest.mark.parametrize(("command", "options"), [("treadlight", ["solve", "--backend=cpsat"]), ("crosscheck", [])])
def test_running_out_of_memory_is_no_wrong_answer(command, options):
    done = run(*with_preamble(on_loading_or_tools("raise MemoryError"), command), *options, MAZE)
    assert done.stderr == f"{command}: the machine ran out of memory\n"
    assert done.returncode == 3


@pytest.mark.parametrize(("command", "options"), [("treadlight", ["solve", "--backend=cpsat"]), ("crosscheck", [])])
def test_ctrl_c_while_a_native_library_loads_is_quiet(command, options):
    as_they_do = """try: signal.raise_signal(signal.SIGINT); time.sleep(0.1)
        except KeyboardInterrupt: raise ImportError("initialization failed") from None"""
    done = run(*with_preamble(on_loading_or_tools(as_they_do), command), *options, MAZE)
    assert done.stderr == ""
    assert done.returncode == 130


@pytest.mark.parametrize("command", [f"export {MAZE} -o old.lp", f"solve {MAZE} --svg old.svg"])
def test_a_failed_write_leaves_the_old_file(command, tmp_path):
    old = tmp_path / command.split()[-1]
    old.write_text("precious")
    done = run("sh", "-c", f"ulimit -f 1; treadlight {command}", cwd=tmp_path)
    assert old.read_text() == "precious"
    assert list(tmp_path.iterdir()) == [old]
    assert done.returncode == 2


@pytest.mark.parametrize(
    "command",
    ["export in.lp -o in.lp", "export - -o in.lp < in.lp", "export in.svg -o link.lp", "solve in.svg --svg in.svg"],
)
def test_no_command_replaces_its_own_input(command, tmp_path):
    for name in ("in.lp", "in.svg"):
        (tmp_path / name).write_text("2 1\nSG\n")
    (tmp_path / "link.lp").symlink_to("in.svg")
    done = run("sh", "-c", f"treadlight {command}", cwd=tmp_path)
    assert "is also an input" in done.stderr
    assert done.returncode == 2
    assert {file.read_text() for file in tmp_path.iterdir()} == {"2 1\nSG\n"}


def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    (tmp_path / "real.lp").touch(0o640)
    (tmp_path / "link.lp").symlink_to("real.lp")
    assert run("treadlight", "export", MAZE, "-o", "link.lp", cwd=tmp_path).returncode == 0
    real = (tmp_path / "real.lp").stat()
    assert real.st_mode & 0o777 == 0o640
    assert real.st_size > 0
    assert (tmp_path / "link.lp").is_symlink()


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_arrows_survive_a_narrow_encoding(encoding):
    done = run("treadlight", "solve", "--show", stdin="3 3\n...\nS#.\n#G.\n", env={"PYTHONIOENCODING": encoding})
    assert done.stdout.splitlines()[2:5] == [".>.>.v", "S^# .v", "# G .<"]


def test_a_failure_that_cannot_be_saved_is_still_reported(tmp_path):
    (tmp_path / "file").touch()
    done = run("crosscheck", MAZE, "--against", "true", "--out", "file/failures", cwd=tmp_path)
    assert done.stdout.startswith("Wrong answer")
    assert "Not saved" in done.stdout
    assert done.returncode == 1
