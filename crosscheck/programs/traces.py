"""Finds the useful lines in a program's standard error."""

import re

_UNDEFINED = re.compile(r"([^\s:][^:\n]*:\d+):\d+: runtime error: (.*)")
_ADDRESS = re.compile(r"==\d+==ERROR: (?:Address|Memory)Sanitizer: ([\w-]+)")
_ASSERTION = re.compile(r"(Assertion .* failed)")
_FRAME = re.compile(r"^ *#\d+ 0x\w+ in .*? (\.{0,2}/.+?:\d+|\S+:\d+)(?::\d+)?$", re.MULTILINE)
_LIBRARY = re.compile(r"/include/|sanitizer|/sysdeps/|/libstdc\+\+|^\.{0,2}/?(nptl|stdlib|csu|assert|libio)/")
_LINES_SHOWN = 8


def sanitizer_finding(errors: str) -> str:
    """`FILE:LINE: what went wrong`, at the innermost place in the user's own code; or nothing."""
    if "runtime error: " in errors and (found := _UNDEFINED.search(errors)):
        places, what = [found[1]], found[2]
    elif found := _ADDRESS.search(errors):
        assertion = _ASSERTION.search(errors) if found[1] == "ABRT" else None
        places, what = [], assertion[1] if assertion else found[1]
    else:
        return ""
    own = [place for place in places + _FRAME.findall(errors, found.end()) if not _LIBRARY.search(place)]
    return ": ".join([*[place.rpartition("/")[2] for place in (own or places)[:1]], what])


def last_words(errors: bytes) -> list[str]:
    """The end of it. Java's traces put the cause first, so for those it is the start, without the JDK's own frames."""
    text = errors.decode(errors="replace").strip().expandtabs(4)
    lines = [line for line in text.splitlines() if not line.startswith("    at java.")]
    start = next((at for at, line in enumerate(lines) if 'Exception in thread "' in line), -_LINES_SHOWN)
    return lines[start:][:_LINES_SHOWN]
