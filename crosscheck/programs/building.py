"""Turns what follows `--against` into a program: a command as it stands, or a source file built as judges build it."""

import os
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from treadlight.crosscheck.clock import Deadline
from treadlight.crosscheck.programs.hints import shell_syntax_hint
from treadlight.crosscheck.programs.running import Allowance, Command
from treadlight.crosscheck.programs.settings import without_java_logs, without_settings
from treadlight.crosscheck.programs.verdicts import Program
from treadlight.puzzles.attempt import MEGABYTE
from treadlight.puzzles.errors import UsageError
from treadlight.puzzles.words import listed

_ENDINGS = (".c", ".C", ".cc", ".cpp", ".cxx", ".c++", ".java", ".py")
# Solutions to old problems are often old, so these are tried in turn after the compiler's own standard.
_C_STANDARDS = ("gnu99", "gnu89", "gnu2x")
_CPP_STANDARDS = ("gnu++2b", "gnu++20", "gnu++14", "gnu++11", "gnu++98")
# Judges run on x86, where `char` is signed and a product is rounded before it is added.
_AS_JUDGED = "-DONLINE_JUDGE -fsigned-char -ffp-contract=off -pthread"
_SANITIZE = "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
_SANITIZER_OPTIONS = (
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
    ("LSAN_OPTIONS", None),
)
_JVM = "-XX:+UseSerialGC", "-XX:-UsePerfData"  # with the latter, a JVM that is killed leaves no file behind
_LARGEST_YOUNG_GENERATION = 256  # megabytes; the JVM takes it all as it starts
_JVM_MEGABYTES = 128  # for its own code and tables
_JAVAP_CLASS = re.compile(r'Compiled from "(.*)"\n(.*?)(?:class|interface) ([\w.$]+).*\n((?:  .*\n)*)')
_JAVAP_MAIN = re.compile(r"void main\((java\.lang\.String(\[\]|\.\.\.))?\)")
_PARSE = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
_TO_BUILD = Allowance(seconds=120, idle=120, bytes=4000 * MEGABYTE)


def program_for(name: str, timeout: float, megabytes: float, scratch: Path, deadline: Deadline) -> Program:
    if not hasattr(os, "killpg"):
        raise UsageError("--against needs a POSIX system to watch a program; on Windows, use WSL")
    words = [name] if os.path.isfile(name) else _words(name)  # a file's name may hold spaces
    program, source = Program(name, Command(tuple(words), ".", without_java_logs()), timeout, megabytes), Path(words[0])
    is_script = shutil.which(words[0]) and _interpreter(words[0])
    if len(words) > 1 or source.suffix.lower() not in _ENDINGS or is_script:
        _check_command(name, words[0])
        return program
    if not source.is_file():
        raise UsageError(f"{name}: No such file or directory")
    deadline.clock.doing = f"building {name}"
    builder = _Builder(program, source.absolute(), tempfile.mkdtemp(dir=scratch), deadline)
    build = {".java": builder.java, ".py": builder.python}.get(source.suffix.lower(), builder.native)
    return build()._replace(source=source.absolute())


def _words(name: str) -> list[str]:
    try:
        words = shlex.split(name)
    except ValueError as error:
        raise UsageError(f"cannot start {name!r}: {error}") from None
    if not words:
        raise UsageError("--against needs a command")
    return [os.path.expanduser(word) for word in words]


def _check_command(name: str, word: str) -> None:
    if shutil.which(word):
        interpreter = _interpreter(word)
        if interpreter and not shutil.which(interpreter):
            raise UsageError(f"cannot start {name!r}: its first line asks for {interpreter!r}, which is not installed")
        return
    cause = "No such file or directory"
    if os.path.exists(word):
        is_program = os.path.isfile(word) and os.access(word, os.X_OK)
        cause = f"write ./{word}" if is_program else f"it is not a program, nor source in {', '.join(_ENDINGS)}"
    raise UsageError(f"cannot start {name!r}: {shell_syntax_hint(name) or cause}")


def _interpreter(script: str) -> str | None:
    """What its `#!` line names."""
    with open(shutil.which(script) or script, "rb") as stream:
        found = re.match(rb"#! *(?:\S*/env +(?:-\S+ +|\w+=\S* +)*)?([^ \t\n]+)", stream.read(200))
    return os.fsdecode(found[1]) if found else None


class _Builder(NamedTuple):
    """Tools run in the user's folder, so that the paths in their flags mean what they say. Programs run in `folder`."""

    program: Program
    source: Path
    folder: str
    deadline: Deadline

    def native(self) -> Program:
        is_c = self.source.suffix == ".c"
        compiler = shlex.split(os.environ.get("CC" if is_c else "CXX") or ("cc" if is_c else "c++"))
        flags = shlex.split(os.environ.get("CFLAGS" if is_c else "CXXFLAGS", ""))
        if sys.platform == "darwin":  # there it is the linker that sizes the stack
            flags.insert(0, "-Wl,-stack_size,0x20000000")
        optimised, sanitized = f"{self.folder}/optimised", f"{self.folder}/sanitized"

        def words(standard: str, options: str, binary: str) -> list[str]:
            ours = f"{standard} {options} {_AS_JUDGED}".split()
            return [*compiler, *ours, "-o", binary, str(self.source), *flags, "-lm"]

        standards = ["", *(f"-std={standard}" for standard in (_C_STANDARDS if is_c else _CPP_STANDARDS))]
        standard = standards[self._first_that_builds(words(standard, "-O2", optimised) for standard in standards)]
        program = self.program._replace(command=Command((optimised,), self.folder))
        if not self._tool(words(standard, _SANITIZE, sanitized))[0]:  # some compilers have no sanitizers
            return program
        return program._replace(sanitized=Command((sanitized,), self.folder, _SANITIZER_OPTIONS))

    def python(self) -> Program:
        named = (_interpreter(str(self.source)) or "").strip()
        python = shutil.which(named) if re.search(r"python2|pypy2?$", named) else sys.executable
        if python is None:
            raise UsageError(f"{self.program.name}: its first line asks for {named!r}, which is not installed")
        self._first_that_builds([[python, "-c", _PARSE, str(self.source)]])
        return self.program._replace(command=Command((python, "-B", str(self.source)), self.folder, without_settings()))

    def java(self) -> Program:
        """Judges take any file name, but `javac` wants the name of the public class, and says which that is."""
        javac = ["javac", "-J-XX:-UsePerfData", "-proc:none", "-d", self.folder, "-cp", self.folder]
        file = self.source
        is_built, messages = self._tool([*javac, "-encoding", "UTF-8", "-XDrawDiagnostics", str(file)])
        if public := re.search(r"class\.public\.should\.be\.in\.file: .*?([\w$]+)$", messages, re.MULTILINE):
            file = Path(shutil.copy(file, tempfile.mkdtemp(dir=self.folder) + f"/{public[1]}.java"))
        if not is_built:  # the files beside it come second, since a judge would not see them
            beside = ["-sourcepath", os.pathsep.join(map(str, self.source.parents))]
            options = ["-encoding", "UTF-8"], ["-encoding", "UTF-8", *beside], ["-encoding", "ISO-8859-1", *beside]
            self._first_that_builds(([*javac, *more, str(file)] for more in options), file)
        # As at a judge, the limit is on the heap. The young generation comes on top, so that one array can fill it.
        heap = max(8, int(self.program.megabytes))
        young = min(heap // 8, _LARGEST_YOUNG_GENERATION)
        java = "java", *_JVM, "-Xss256m", f"-Xmx{heap + young}m", f"-Xmn{young}m", "-DONLINE_JUDGE=true"
        command = Command((*java, "-cp", self.folder, self._main_class(file.name)), self.folder, without_settings())
        return self.program._replace(command=command, overhead=young + _JVM_MEGABYTES, built_as=file.name)

    def _main_class(self, file: str) -> str:
        """Of the file's classes that have a `main`: `Main`, or else the public one, or else the file's namesake."""
        _, listing = self._tool(["javap", "-J-XX:-UsePerfData", *map(str, sorted(Path(self.folder).rglob("*.class")))])
        ranks = {}
        for origin, modifiers, name, members in _JAVAP_CLASS.findall(listing):
            if origin == file and _JAVAP_MAIN.search(members):
                simple = name.rpartition(".")[2]
                ranks[name] = "$" in name, simple != "Main", "public" not in modifiers, simple != self.source.stem
        if not ranks:
            raise UsageError(f"{self.program.name} has no class with a method main(String[])")
        return str(min(ranks, key=ranks.__getitem__))

    def _first_that_builds(self, attempts: Iterable[Sequence[str]], file: Path | None = None) -> int:
        failures = []
        for number, words in enumerate(attempts):
            is_built, messages = self._tool(words)
            if is_built:
                return number
            failures.append(messages.replace(str(file or self.source), self.program.name))
        # The attempt with the fewest errors had the right standard, unless the compiler does not know that one.
        messages = min(failures, key=lambda text: ("-std=" in text, text.count("error")))
        cause = ""
        if re.search(r"pragma.*target|target.*(pragma|attribute)|intrin\.h", messages):
            cause = f" for this processor, {os.uname().machine}; remove its #pragma GCC target and its intrinsics"
        elif self.source.suffix == ".py" and (named := _interpreter(str(self.source))):
            cause = f" with {words[0]}, and its first line asks for {named!r}"
        lines = listed(messages.expandtabs().splitlines())
        raise UsageError(f"{self.program.name} does not compile{cause}:\n{lines}".rstrip())

    def _tool(self, words: Sequence[str]) -> tuple[bool, str]:
        """Whether it succeeded, and all that it printed."""
        environment = *without_settings(), ("TMPDIR", self.folder)  # a compiler that is killed leaves files there
        try:
            ending = Command(tuple(words), ".", environment).execute("", _TO_BUILD, self.deadline)
        except OSError as error:
            raise UsageError(f"{self.program.name} needs {words[0]} to build: {error.strerror}") from None
        if ending.status is None:
            self.deadline.check()
        return ending.status == 0, (ending.output + ending.errors).decode(errors="replace")
