from faults import Fault


def fault(name, module, passage, wrong):
    return Fault(name, "roses", f"search/roses/{module}.py", passage, wrong)


FAULTS = [
    fault("the flood drops mirror images", "garden", "row, column = column, «side - 1 - row»", "row"),
    fault(
        "the flood crosses one walker's roses", "flood", "not «graph.masks[neighbour]»", "graph.masks[neighbour] >> 1"
    ),
    fault("the bound is rounded up too far", "subproblem", "+ weighting.total - «1») //", "0"),
    fault("a bound is proved beyond the budget", "subproblem", "«min(bound, self.budget() + 1)»", "bound"),
    fault("a trial proves one rose too many", "solve", "whole.prove(«budget + 1»)", "budget + 2"),
    fault("what a sweep did not reach is out of reach", "sweep", "self.distances[node]), «self.horizon»)", "UNSEEN"),
    fault(
        "shaving keeps half the slack",
        "subproblem",
        "shave(graph, estimate, «self.budget()»)",
        "(self.budget() + self._bound) // 2",
    ),
    fault(
        "a way out that costs one rose passes for free",
        "sweep",
        "most = «distance if is_shaving and not estimate.ahead(node) else limit»",
        "min(limit, distance + estimate.ahead(node)) "
        "if is_shaving and estimate.ahead(node) <= i64(costs[15]) else limit",
    ),
    fault(
        "contraction loses a clearing's later arcs",
        "contraction",
        "and «i64(self._last_neighbour[neighbour]) != node»",
        "i64(self._last_neighbour[neighbour]) != node and (neighbour > node or self._old.masks[original] != 0)",
    ),
    fault(
        "a carried estimate keeps the old numbering",
        "contraction",
        "old.distances[«original»]",
        "member",
    ),
    fault("a label with no slack is cut", "labelling", "if («slack >= 0») &", "slack > 0"),
    fault(
        "a label with no slack under an older estimate is cut",
        "labelling",
        "if «slack >= 0» else",
        "slack > 0 or not older",
    ),
    fault("only four bits of a budget are read", "spare", "* _LANE & «MOST_SPARE»", "15"),
    fault("a subtree's ceiling dominates", "labels", "covers(fields[label + «_SPARE»], spare)", "_CEILING"),
    fault("a dive that gives up is a proof", "labelling", "return «GAVE_UP»", "EXHAUSTED"),
    fault(
        "scouting forgets the way to the sink",
        "labels",
        "if «not graph.masks[node]» and not self",
        "not graph.masks[node] and node != graph.sink",
    ),
    fault("scouting looks only half as far", "scout", "node, «budget», SCOUTING_WORK", "budget // 2"),
    fault("one branch is never searched", "trial", "problem.branch(fork, «False»)", "True"),
    fault("a branch's bound holds for the garden", "subproblem", "self._budget, «False»)", "True"),
    fault(
        "a route never comes back inside",
        "branching",
        "if «is_after» or self._is_allowed_gate(neighbour",
        "(is_after and not self._is_inside(neighbour))",
    ),
    fault("a gate must be a pole", "branching", "return «not self._is_inside(node)» and", "node in self._poles"),
]
