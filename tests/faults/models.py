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
    (
        "a chain's steps on a block count once",
        "reduced.py",
        "«np.bincount(place, coefficients)».astype",
        "np.bincount(place, coefficients).clip(-1, 1)",
    ),
    ("a chain runs on through a fork", "chains.py", "& (neighbours < highest[ends])]] = «True»", "False"),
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
        "ice.block_of[ends]] > «length»",
        "length + (length >= 10)",
    ),
    ("slides are a step short", "ice/crossings.py", "ice.block_of[ends]] > «length»", "length + 1"),
    ("no slide turns beside a mountain", "ice/crossings.py", "is_needed = «~ice.is_plain».take", "ice.is_ice"),
    (
        "routes beyond the window are forgotten",
        "ice/window.py",
        "int(«through.min(where=~kept, initial=self.left_out)»)",
        "self.left_out",
    ),
    (
        "the window's longest routes are cut",
        "ice/window.py",
        "// 2, «(longest - shortest) // 2»)",
        "(longest - shortest) // 2 - 1",
    ),
    (
        "a split block's count stops at eight",
        "ice/splitting.py",
        "PLAIN, 1, «ice.capacity[block] + 1»)",
        "ice.capacity[block].clip(max=8) + 1",
    ),
    (
        "no route takes over 60 steps",
        "ice/window.py",
        "longest = «self._capped(NO_ROUTE) - 2»",
        "min(self._capped(NO_ROUTE) - 2, 60)",
    ),
    (
        "a MIP solver loses its last row",
        "engines/linear.py",
        "for row in «proto.constraints»]",
        "list(proto.constraints)[:-2]",
    ),
    (
        "an origin's blocks share their marks",
        "ice/crossings.py",
        "np.unique(«origins * len(ice.size) + blocks», return_index",
        "origins * len(ice.size) + ice.size[blocks]",
    ),
    ("a retreat costs twice", "ice/window.py", ".astype(np.intp) // «2»", "1"),
    (
        "a split block bears a step too few",
        "ice/splitting.py",
        "PLAIN, 1, «ice.capacity[block] + 1»)",
        "ice.capacity[block]",
    ),
    (
        "steps on other blocks wear a split one",
        "ice/splitting.py",
        "(«ice.block_of[network.cells] == counted»)",
        "counted != PLAIN",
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
    ("a whole average is rounded up", "roses/weighted.py", "_prove(«math.ceil(average)»)", "math.floor(average) + 1"),
    ("arcs at the limit are cut", "roses/weighted.py", "marked: Mask = «self.least <= limit»", "self.least < limit"),
    ("arcs at the limit are shaved", "roses/weighted.py", "(weights, network) <= «limit»", "limit - 1"),
    (
        "a part's bound is taken for the garden's",
        "roses/weighted.py",
        "if «self._is_whole»:",
        "self.least.min() < NO_ROUTE",
    ),
    (
        "a split walker may trample a rose too few",
        "roses/splitting.py",
        "(«limit - behind - ahead»).clip(0)",
        "limit - behind - ahead - 1",
    ),
    (
        "a split drops the arcs that just fit",
        "roses/splitting.py",
        "[«distances.through > limit»]",
        "distances.through >= limit",
    ),
    ("a failed split is taken for a proof", "roses/splitting.py", "is None:\n            return «False»", "True"),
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
    (
        "only the first twelve exits are kept",
        "roses/clearings.py",
        "exits = «cells[: 2 * stride].nonzero()[0]»",
        "cells[: 2 * stride].nonzero()[0][:12]",
    ),
    (
        "a bound of over twelve roses is one too high",
        "roses/weighted.py",
        "self._attempt.prove(«bound»)",
        "bound + (12 < bound < NO_ROUTE)",
    ),
    (
        "thinning ignores the last walker",
        "roses/thinning.py",
        "ours, rivals = «loads[chain].tolist()»",
        "loads[chain].tolist()[:3]",
    ),
    ("an undecided exit is forgotten", "roses/solve.py", "is_undecided[part] = «True»", "False"),
    ("only a gate may lead to a node", "roses/thinning.py", "or «not graph.has_edge(gate[head], head)»", "False"),
    (
        "one of several parallel chains is kept",
        "roses/thinning.py",
        "if not «any(all(map(le, theirs, ours, strict=True)) for theirs in rivals)»:",
        "rivals",
    ),
]
FAULTS = [
    Fault(name, puzzle, f"models/{file}", passage, wrong)
    for puzzle, faults in (("ice", _ICE), ("roses", _ROSES))
    for name, file, passage, wrong in faults
]
