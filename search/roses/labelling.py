"""The label search: is there a route on which no walker tramples more than a budget?

A label is cut when a walker is over budget, when some estimate says that what the walkers can spare
will not pay for the way out, or when it is dominated. None of these can cut the last route within
budget. There are O(nodes × budget³) undominated labels at worst.

A label never steps straight back. That only saves a test for dominance, which the step would fail: the parent
is still stored at that node, and can spare at least as much, since a garden's labels forget nothing.
"""

from typing import Final, final

from mypy_extensions import i64

from treadlight.puzzles.attempt import Attempt
from treadlight.search.ints import IntList
from treadlight.search.roses.graph import DROPPED, Graph
from treadlight.search.roses.labels import HALF, LOW_HALF, NO_LABEL, Labels
from treadlight.search.roses.spare import ALL_WALKERS, MOST_SPARE, covers, of_walker, toll
from treadlight.search.roses.sweep import Estimate
from treadlight.search.roses.tuning import SORTED_SIBLINGS

# A search ends with the label that reached the sink, or with one of these.
EXHAUSTED: Final = -1
GAVE_UP: Final = -2


@final
class LabelSearch:
    def __init__(self, attempt: Attempt) -> None:
        self.labels: Final = Labels(attempt)
        self._attempt: Final = attempt
        self._queue: Final = IntList(attempt)  # of `slack << HALF | label`

    def run(self, graph: Graph, estimates: list[Estimate], start: i64, budget: i64, allowance: i64, dive: bool) -> i64:
        """Dive depth-first to the sink; or else spread breadth-first, as far as the next clearings.

        The first estimate should be the likeliest to cut.
        """
        assert 0 <= budget <= MOST_SPARE, "a walker's spare roses must fit their lane"
        labels, queue = self.labels, self._queue
        arcs, masks, in_play = graph.arcs, graph.masks, graph.in_play
        newest, older = estimates[0], estimates[1:]
        labels.clear(graph.size())
        queue.size = 0
        queue.push(labels.add(start, budget * toll(ALL_WALKERS), NO_LABEL))
        oldest: i64 = 0
        deadline = self._attempt.work + allowance
        while oldest < queue.size:
            if self._attempt.work > deadline:
                return GAVE_UP
            label = (queue.pop() if dive else queue.items[oldest]) & LOW_HALF
            oldest += i64(not dive)
            node, spare, parent = labels.read(label)
            if dive and node == graph.sink:
                return label
            if not dive and not masks[node] and node != start:
                continue
            worth = _worth(newest, spare)
            previous = labels.read(parent or label)[0]
            first_child = queue.size
            first = i64(graph.list_of[node]) + 1
            for arc in range(first, first + graph.degree(node)):
                neighbour = node + i64(arcs[arc])
                mask = i64(masks[neighbour])
                slack = worth - i64(newest.costs[mask]) - newest.ahead(neighbour)
                # One test, not four: the processor could foresee none of them.
                if (slack >= 0) & covers(spare, toll(mask)) & (neighbour != previous) & (in_play[neighbour] != DROPPED):
                    left = spare - toll(mask)
                    if older:
                        slack = _least_slack(older, neighbour, left, slack)
                    child = labels.add(neighbour, left, label) if slack >= 0 else i64(NO_LABEL)
                    if child:
                        self._enqueue(slack << HALF | child, first_child)
            self._attempt.spend(graph.degree(node))
        return EXHAUSTED

    def _enqueue(self, entry: i64, first_sibling: i64) -> None:
        """Among siblings, the most slack goes last."""
        queue = self._queue
        at = queue.size
        queue.push(entry)
        lowest = max(first_sibling, at - SORTED_SIBLINGS)
        while at > lowest and queue.items[at - 1] > entry:
            queue.items[at] = queue.items[at - 1]
            queue.items[at - 1] = entry
            at -= 1


def _worth(estimate: Estimate, spare: i64) -> i64:
    return estimate.weighting.cost(of_walker(spare, 0), of_walker(spare, 1), of_walker(spare, 2), of_walker(spare, 3))


def _least_slack(estimates: list[Estimate], node: i64, spare: i64, least: i64) -> i64:
    """Slack is what would be left, under one weighting, after the cheapest way out."""
    for estimate in estimates:
        least = min(least, _worth(estimate, spare) - estimate.ahead(node))
        if least < 0:
            break
    return least
