"""`--against` with a source file. These solve gardens of side 1 alone."""

import shutil
from types import SimpleNamespace

import pytest

from campaigns import against
from support import slow
from treadlight.crosscheck.programs import building

soak = pytest.mark.soak

ANSWER = "At most 0 rose(s) trampled."
C = f"""#include <stdio.h>
int seen[1];
int main(void) {{
    int side;
    char row[8];
    while (scanf("%d", &side) == 1 && side && scanf("%7s", row) == 1) {{
        seen[0] = 1;
        puts("{ANSWER}");
    }}
    return 0;
}}
"""
USE_AFTER_FREE = "{ volatile int *kept = malloc(4); free((void *) kept); seen[0] = *kept; }"
PYTHON = f"import sys\nfor _ in range(sys.stdin.read().count('P')):\n    print('{ANSWER}')\n"
LOOP = f"""java.util.Scanner in = new java.util.Scanner(System.in);
while (in.nextInt() > 0 && in.next() != null) System.out.println("{ANSWER}");"""
MAIN = "public static void main(String[] arguments) throws Exception"
TRICKY_JAVA = f"""/* public class Draft {{}} */
import java.util.List; public final class Walk {{
    public static class Inner {{ int main; }}
    {MAIN} {{
        if (System.getProperty("ONLINE_JUDGE") == null) return;
        new Runnable() {{ public void run() {{ {LOOP} }} }}.run();
    }}
}}
class Aid {{ {MAIN} {{}} }}
"""


def built(folder, name, source, *options):
    compiler = {"c": "cc", "java": "javac", "py": "sh"}.get(name.rpartition(".")[2], "c++")
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    (folder / name).write_text(source)
    return against(folder, name, "--max-size", 1, *options, puzzle="roses", examples=1)


def with_statement(statement):
    return C.replace("seen[0] = 1;", statement)


def java(body):
    return f"public class Main {{ {MAIN} {{\n{body} }} }}"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("signed.c", with_statement("{ volatile char step = -1; if (step > 0) return 1; }")),
        ("my file.C", with_statement("auto one = [] { return 1; }; seen[0] = one();")),
        ("a.py", "#!/usr/bin/env pypy3\n" + PYTHON),
        ("mine.java", TRICKY_JAVA),
        pytest.param("gets.cxx", with_statement("auto *rest = gets(row); (void) rest;"), marks=soak),
        pytest.param("new.c++", with_statement("seen[0uz] = auto(1);"), marks=soak),
        pytest.param("old.cpp", "#include <iterator>\nusing namespace std;\n" + C.replace("seen", "next"), marks=soak),
        pytest.param("Main.java", f"package a.b;\nclass Main {{ {MAIN} {{ {LOOP} }} }}", marks=soak),
    ],
    ids=lambda value: value[:10],
)
def test_a_right_source_is_built_as_a_judge_would_and_run_outside_its_folder(name, source, tmp_path):
    done = built(tmp_path, name, source)
    assert done.stdout.startswith(f"Accepted: {name}"), done.stdout + done.stderr
    assert [file.name for file in tmp_path.iterdir()] == [name]


def test_the_compiler_and_its_flags_come_from_the_environment_with_paths_from_the_user_s_folder(tmp_path, monkeypatch):
    (tmp_path / "headers").mkdir()
    (tmp_path / "headers" / "mine.h").write_text("#if !ONE || !TWO\n#error\n#endif\n")
    monkeypatch.setenv("CC", "cc -DONE")
    monkeypatch.setenv("CFLAGS", "-Iheaders -DTWO")
    assert built(tmp_path, "a.c", "#include <mine.h>\n" + C).returncode == 0


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("a.c", "int main() {\n  oops;\n}", ["a.c does not compile", "a.c:2"]),
        ("a.py", "pass\noops(", ["a.py does not compile", "oops"]),
        ("a.c", '#pragma GCC target("no-such-unit")\n' + C, ["for this processor"]),
        ("a.py", "#!/usr/bin/python2.1\n" + PYTHON, ["asks for '/usr/bin/python2.1', which is not installed"]),
        ("a.py", "#!/usr/bin/python\nprint 1", ["its first line asks for '/usr/bin/python'"]),
        pytest.param("a.java", java("oops();"), ["a.java does not compile", "a.java:2"], marks=soak),
        slow("a.java", "class Main {}", ["no class with a method main"]),
    ],
    ids=lambda value: str(value)[:10],
)
def test_a_source_that_does_not_build_is_refused_with_the_cause(name, source, words, tmp_path):
    done = built(tmp_path, name, source)
    assert done.stdout == ""
    assert [phrase for phrase in words if phrase not in done.stderr] == []
    assert done.returncode == 2


@pytest.mark.parametrize(
    ("name", "source", "finding", "is_hidden"),
    [
        ("a.c", with_statement("seen[side] = 1;"), "a.c:7: index 1 out of bounds", True),
        ("a.cpp", "int f() {}\n" + with_statement("f();"), "a.cpp:1: execution reached the end", False),
        slow("a.c", "#include <stdlib.h>\n" + with_statement(USE_AFTER_FREE), "a.c:8: heap-use-after-free", True),
    ],
    ids=["out of bounds", "no return", "freed"],
)
def test_a_sanitizer_s_finding_leads_the_report(name, source, finding, is_hidden, tmp_path):
    done = built(tmp_path, name, source)
    if "Accepted" in done.stdout and "sanitized" not in done.stdout:
        pytest.skip("the compiler has no sanitizers")
    assert done.stdout.splitlines()[1].startswith(finding)
    assert done.returncode == 1
    if is_hidden:
        assert "Only the sanitized build fails" in done.stdout


def test_a_sanitized_build_that_cannot_run_is_not_said_to_have_found_nothing(tmp_path):
    done = built(tmp_path, "a.c", with_statement("\n#ifdef _GLIBCXX_ASSERTIONS\nreturn 1;\n#endif\n"))
    assert "found nothing" not in done.stdout
    assert done.returncode == 0


def test_files_that_a_source_opens_stay_out_of_the_user_s_folder(tmp_path):
    done = built(tmp_path, "a.py", "import sys; sys.stdout = open('out.txt', 'w')\n" + PYTHON)
    assert not (tmp_path / "out.txt").exists()
    assert done.returncode == 1


@pytest.mark.parametrize(("interpreter", "status"), [("/bin/sh", 0), ("/usr/bin/env no-such-python", 2)])
def test_an_executable_script_keeps_its_own_interpreter(interpreter, status, tmp_path):
    (tmp_path / "a.py").write_text(f"#!{interpreter}\nsed -n 's/P/{ANSWER}/p'\n")
    (tmp_path / "a.py").chmod(0o755)
    assert against(tmp_path, "./a.py", "--max-size", 1, puzzle="roses", examples=1).returncode == status


@soak
def test_java_finds_a_second_source_file(tmp_path):
    (tmp_path / "Other.java").write_text(f"class Other {{ {MAIN} {{}} static void go() {{ {LOOP} }} }}")
    assert built(tmp_path, "a.java", java("Other.go();")).returncode == 0


@soak
@pytest.mark.parametrize(("megabytes", "opening"), [(115, "Accepted"), (200, "Memory limit")])
def test_java_s_memory_limit_is_on_its_heap(megabytes, opening, tmp_path):
    fill = f"byte[] held = new byte[{megabytes}_000_000]; java.util.Arrays.fill(held, (byte) 1);"
    assert built(tmp_path, "a.java", java(fill + LOOP), "--max-memory", 128).stdout.startswith(opening)


@soak
def test_an_exception_in_a_java_thread_is_traced_to_the_user_s_file(tmp_path):
    done = built(tmp_path, "mine.java", java('new Thread(() -> Integer.parseInt("x")).start();'))
    assert done.stdout.startswith("Run-time error")
    assert "(mine.java:2)" in done.stdout


@pytest.mark.slow
def test_the_user_s_settings_for_java_change_no_verdict(tmp_path, monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC")
    monkeypatch.setenv("JDK_JAVA_OPTIONS", "-verbose:class")
    monkeypatch.setenv("_JAVA_OPTIONS", "-Xlog:gc")
    assert built(tmp_path, "Main.java", java(LOOP), "--max-memory", 10**6).stdout.startswith("Accepted")


def test_the_user_s_settings_for_python_change_no_verdict(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-16")
    assert built(tmp_path, "a.py", PYTHON).stdout.startswith("Accepted")


@soak
def test_java_that_keeps_its_heap_full_meets_the_memory_limit(tmp_path):
    source = f"public class Main {{ static Object[] kept; {MAIN} {{ while (true) kept = new Object[] {{kept}}; }} }}"
    assert built(tmp_path, "Main.java", source, "--max-memory", 32).stdout.startswith("Memory limit")


def test_a_missing_compiler_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    done = built(tmp_path, "a.c", C)
    assert "a.c needs no-such-compiler to build" in done.stderr
    assert done.returncode == 2


def test_time_that_runs_out_in_the_build_is_said_to(tmp_path, monkeypatch):
    monkeypatch.setenv("CC", "sh -c 'sleep 600'")
    done = built(tmp_path, "a.c", C, "--time", 0.2)
    assert "--time ran out while the program was being built" in done.stderr
    assert done.returncode == 2


def test_a_compiler_with_no_sanitizers_still_gives_a_verdict(tmp_path, monkeypatch):
    monkeypatch.setenv("CC", """sh -c 'case "$*" in *sanitize*) exit 1;; esac; cc "$@"' cc""")
    done = built(tmp_path, "a.c", C)
    assert done.stdout.startswith("Accepted")
    assert "found nothing" not in done.stdout


def test_on_macos_the_linker_is_asked_for_a_large_stack(tmp_path, monkeypatch):
    monkeypatch.setattr(building, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setenv("CC", """sh -c 'echo "$*"; exit 1' cc""")
    assert "-Wl,-stack_size," in built(tmp_path, "a.c", C).stderr


@pytest.mark.slow
def test_an_illegal_instruction_is_traced_to_a_target_pragma(tmp_path):
    source = "#include <signal.h>\n// #pragma GCC target\n" + with_statement("raise(SIGILL);")
    assert "an instruction that this processor lacks" in built(tmp_path, "a.c", source).stdout
