from faults import Fault

_ICE = [
    ("a block bears a step too few", "ice/blocks.py", "capacity = «self.size // 2»", "(self.size - 1) // 2"),
    (
        "a block of over 20 cells bears a step too few",
        "ice/blocks.py",
        "capacity = «self.size // 2»",
        "self.size // 2 - (self.size > 20)",
    ),
    (
        "a block of two is a mountain",
        "ice/blocks.py",
        "(«self.capacity[self.block_of] > 0»)",
        "self.capacity[self.block_of] > 1",
    ),
    ("a melt row is left out", "ice/blocks.py", "len(self.capacity)) > «self.capacity»", "self.capacity + 1"),
    ("a melt row is too strict", "reduced.py", "«ice.capacity.item(block)»", "ice.capacity.item(block) - 1"),
    (
        "the melt row of a block of over 20 cells is too lax",
        "reduced.py",
        "«ice.capacity.item(block)»",
        "ice.capacity.item(block) + (ice.size.item(block) > 20)",
    ),
    (
        "slides of over 10 steps are a step short",
        "ice/crossings.py",
        "bears[ends + step] > «length»",
        "length + (length >= 10)",
    ),
    ("slides are a step short", "ice/crossings.py", "bears[ends + step] > «length»", "length + 1"),
    (
        "routes beyond the window are forgotten",
        "ice/window.py",
        "int(«self._through.min(where=~kept, initial=self.left_out)»)",
        "self.left_out",
    ),
    (
        "the window's longest routes are cut",
        "ice/window.py",
        "at_most=«(longest - shortest) // 2»",
        "(longest - shortest) // 2 - 1",
    ),
    ("a retreat costs twice", "ice/window.py", ".astype(np.intp) // «2»", "1"),
    (
        "a split block bears a step too few",
        "ice/splitting.py",
        "after < «copies[heads]»",
        "(copies[heads] - 1).clip(1)",
    ),
    (
        "steps on other blocks wear a split one",
        "ice/splitting.py",
        "(«ice.block_of[cells] == block[heads]»)",
        "block[heads] != PLAIN",
    ),
    (
        "CP-SAT's UNKNOWN is taken for INFEASIBLE",
        "engines/cpsat.py",
        'if «status == "INFEASIBLE"»:',
        'status in ("INFEASIBLE", "UNKNOWN")',
    ),
]
_ROSES = [
    ("routes keep to the northern half", "roses/clearings.py", "garden)[:«-1», 1:-1]", "garden.height // 2 + 1"),
    ("a clearing may hold one walker's roses", "roses/clearings.py", "(«self.masks == 0»)", "self.masks & 7 == 0"),
    ("a whole average is rounded up", "roses/weighted.py", "prove(«math.ceil(average)»)", "math.floor(average) + 1"),
    ("arcs at the limit are cut", "roses/weighted.py", "marked: Mask = «self.least <= limit»", "self.least < limit"),
    ("arcs at the limit are shaved", "roses/weighted.py", "network) <= «limit»", "limit - 1"),
    (
        "a route's best walker drops arcs",
        "roses/weighted.py",
        "min(«load.max()» for",
        "max(load.min(), self._attempt.bound)",
    ),
    (
        "routes beyond the model are too dear",
        "roses/solve.py",
        "attempt.prove(min(«limit + 1», attempt.value))",
        "limit + 2",
    ),
    (
        "the last exit is never tried",
        "roses/solve.py",
        "in «(network.heads == OUTSIDE).nonzero()[0]»:",
        "(network.heads == OUTSIDE).nonzero()[0][:-1]",
    ),
    ("an undecided exit is forgotten", "roses/solve.py", "is_undecided[part] = «True»", "False"),
    ("only a gate may lead to a node", "roses/thinning.py", "or «not graph.has_edge(gate[head], head)»", "False"),
    ("one of several parallel chains is kept", "roses/thinning.py", "chain in «sorted(chains)»", "sorted(chains)[:1]"),
]
FAULTS = [
    Fault(name, puzzle, f"models/{file}", passage, wrong)
    for puzzle, faults in (("ice", _ICE), ("roses", _ROSES))
    for name, file, passage, wrong in faults
]
