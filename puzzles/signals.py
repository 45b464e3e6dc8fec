"""Never compiled: Python runs signal handlers only while it interprets something."""


def let_ctrl_c_through() -> None:
    """Call this from a compiled loop, and a pending `KeyboardInterrupt` is raised here."""
