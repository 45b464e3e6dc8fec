from faults import Fault

FAULTS = [
    Fault("the plain search rounds up", "ice", "search/plain.py", "return «cells // 2»", "(cells + 1) // 2"),
    Fault(
        "in the plain search, a block of over 20 cells bears a step too few",
        "ice",
        "search/plain.py",
        "return «cells // 2»",
        "cells // 2 - (cells > 20)",
    ),
    Fault(
        "the plain search compares two counts",
        "ice",
        "search/plain.py",
        "if any(«all(map(le, counts, label.counts, strict=True))» for",
        "all(map(le, counts[:2], label.counts[:2], strict=True))",
    ),
    Fault(
        "the plain search mirrors a walker", "roses", "search/plain.py", "«(self.last - x, y)»]", "(self.last - y, x)"
    ),
    Fault("the plain model rounds up", "ice", "models/plain.py", "return «cells // 2»", "(cells + 1) // 2"),
    Fault(
        "in the plain model, a block of over 20 cells bears a step too few",
        "ice",
        "models/plain.py",
        "return «cells // 2»",
        "cells // 2 - (cells > 20)",
    ),
    Fault(
        "the plain model allows nine roses", "roses", "models/plain.py", "most_roses = «side // 2»", "min(side // 2, 9)"
    ),
    Fault(
        "the plain model mirrors its walkers",
        "roses",
        "models/plain.py",
        'rows = «["".join(column) for column in zip(*rows, strict=True)][::-1]»',
        '["".join(column) for column in zip(*rows, strict=True)]',
    ),
]
