"""Finds the useful lines in a program's standard error."""

import re

_UNDEFINED = re.compile(r"([^\s:][^:\n]*:\d+):\d+: runtime error: (.*)")
_ADDRESS = re.compile(r"==\d+==ERROR: (?:Address|Memory)Sanitizer: ([\w-]+)")
_ASSERTION = re.compile(r"(Assertion .* failed)")
_FRAME = re.compile(r"^ *#\d+ 0x\w+ in .*? (\.{0,2}/.+?:\d+|\S+:\d+)(?::\d+)?$", re.MULTILINE)
_LIBRARY = re.compile(
    r"/include/|libsanitizer/|compiler-rt/|sanitizer_common/|/sysdeps/|/libstdc\+\+|^\.{0,2}/?(nptl|stdlib|csu|assert|libio)/"
)
_CAUSE_ABOVE_A_TRACE = re.compile(
    r'^(.*Exception in thread "|panic: |fatal error: |[\w.]*(Error|Exception)\b.*\n(.*\n){0,5}? +at )', re.MULTILINE
)
_RUNTIME_S_FRAME = re.compile(r" +at (java\.|(.* \()?node:)")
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
    """The end of it. Java, Node and Go put the cause above its trace, so for those it starts there."""
    text = errors.decode(errors="replace").strip().expandtabs(4)
    if cause := _CAUSE_ABOVE_A_TRACE.search(text):
        lines = [line for line in text[cause.start() :].splitlines() if not _RUNTIME_S_FRAME.match(line)]
        return lines[:_LINES_SHOWN]
    return text.splitlines()[-_LINES_SHOWN:]
