"""Variables in the user's environment that would change how a program behaves. A judge has none of them."""

import os
import re

_JAVA = "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS"
_JAVA_LOG = re.compile(r"(?<!\S)(-Xlog|-verbose|-XX:\+(Print|Trace)|--?show-?version)\S*")
_PYTHON_S_PLACES = "PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "PYTHONNOUSERSITE", "PYTHONPLATLIBDIR"


def without_settings() -> tuple[tuple[str, None], ...]:
    """For a source file, which is run our way. Python still finds its modules where the user keeps them."""
    python = (name for name in os.environ if name.startswith("PYTHON") and name not in _PYTHON_S_PLACES)
    return tuple((name, None) for name in (*_JAVA, *python))


def without_java_logs() -> tuple[tuple[str, str | None], ...]:
    """For a command, which may need the user's settings. But a JVM writes its logs among the answers."""
    return tuple((name, _JAVA_LOG.sub("", os.environ[name]).strip() or None) for name in _JAVA if name in os.environ)
