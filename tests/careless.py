"""Searches that keep too little state, or trust an estimate that is too high, as contestants' do."""

import heapq
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import count
from operator import le
from random import Random
from typing import NamedTuple

import networkx as nx

from treadlight import Grid, Result
from treadlight.puzzles.attempt import Attempt, Limits
from treadlight.search.plain import Cell, Counts, GardenRules, MazeRules

_DIRECTIONS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
_MOST_STATES = 3000  # a grid that needs more would hide a wrong answer behind a time limit


class State(NamedTuple):
    cell: Cell
    counts: Counts
    steps: int


# Given a state, it gives the counts to go on with, or None to drop the state.
Memory = Callable[[State], Counts | None]
Search = Callable[[MazeRules | GardenRules, Random], Memory]


def keyed(key: Callable[..., object]) -> Search:
    """It remembers a cell with `key(state, rules, choice)`. The choice stands for details such as which walker."""

    def start(rules: MazeRules | GardenRules, rng: Random) -> Memory:
        seen, choice = set(), rng.randrange(4)

        def admit(state: State) -> Counts | None:
            place = state.cell, key(state, rules, choice)
            if place in seen:
                return None
            seen.add(place)
            return state.counts

        return admit

    return start


def beam(width: int) -> Search:
    """It keeps only the first few undominated states of a cell."""

    def start(*_: object) -> Memory:
        kept = defaultdict(list)

        def admit(state: State) -> Counts | None:
            earlier = kept[state.cell]
            if len(earlier) == width or any(all(map(le, counts, state.counts, strict=True)) for counts in earlier):
                return None
            earlier.append(state.counts)
            return state.counts

        return admit

    return start


def packed(bits: int) -> Search:
    """Its counts live in one word, as digits in the smallest base that holds them all."""

    def start(rules: MazeRules, rng: Random) -> Memory:
        bearing = [number for number, block in enumerate(rules.blocks) if len(block) > 1]
        base = 1 + max(map(len, rules.blocks), default=0) // 2
        exact = keyed(lambda state, *_: state.counts)(rules, rng)

        def admit(state: State) -> Counts | None:
            word = sum(state.counts[block] * base**place for place, block in enumerate(bearing)) % 2**bits
            counts = list(state.counts)
            for block in bearing:
                word, counts[block] = divmod(word, base)
            return exact(state._replace(counts=tuple(counts)))

        return admit

    return start


def _current_block(state: State, rules: MazeRules, _: int) -> object:
    return state.counts[rules.block_of[state.cell]] if state.cell in rules.block_of else None


SEARCHES = {
    "ice": {
        "only the block underfoot": keyed(_current_block),
        "one count for all ice": keyed(lambda state, *_: sum(state.counts)),
        "that count, and the steps": keyed(lambda state, *_: (sum(state.counts), state.steps)),
        "only which blocks it has touched": keyed(lambda state, *_: tuple(map(bool, state.counts))),
        "the counts in any order": keyed(lambda state, *_: tuple(sorted(state.counts))),
        "all blocks but the first": keyed(lambda state, *_: state.counts[1:]),
        "all blocks but the last": keyed(lambda state, *_: state.counts[:-1]),
        "a beam of 2": beam(2),
        "a beam of 4": beam(4),
        "a beam of 8": beam(8),
        "counts packed in 32 bits": packed(32),
        "counts packed in 64 bits": packed(64),
        "a key of 64 bits, 2 to a block": keyed(lambda state, *_: state.counts[:32]),
        "a key of 64 bits, 4 to a block": keyed(lambda state, *_: state.counts[:16]),
    },
    "roses": {
        "three walkers": keyed(lambda state, _, choice: state.counts[:choice] + state.counts[choice + 1 :]),
        "only the worst walker": keyed(lambda state, *_: max(state.counts)),
        "one count for all walkers": keyed(lambda state, *_: sum(state.counts)),
        "the worst and the total": keyed(lambda state, *_: (max(state.counts), sum(state.counts))),
        "two walkers": keyed(lambda state, _, choice: (state.counts[choice], state.counts[choice // 2 - 2])),
        "the counts in any order": keyed(lambda state, *_: tuple(sorted(state.counts))),
        "a beam of 3": beam(3),
        "a beam of 8": beam(8),
    },
}


def needs_every_direction(result: Result) -> bool:
    """Turning a garden's route only permutes the walkers, so one direction stands for all four."""
    lacking = _DIRECTIONS if result.puzzle == "ice" else _DIRECTIONS[:1]
    return all(missed(beam(_MOST_STATES), result, Random(0), without) == 1 for without in lacking)


def missed(search: Search, result: Result, rng: Random, without: Cell | None = None) -> float:
    """The share of the best routes' ends that it misses, with its directions and its ties in an order picked at random.

    A garden's best route leaves by each of the four sides, turned. So a search is defeated only by missing all four,
    but the breeding can be guided by fewer.
    """
    is_maze = result.puzzle == "ice"
    rules = (MazeRules if is_maze else GardenRules)(result.grid, Attempt(Limits()))
    step, is_end = rules.step, cache(rules.is_end)
    if not is_maze:
        rules.roses, rules.is_end = cache(rules.roses), is_end
    admit = search(rules, rng)
    directions = [direction for direction in rng.sample(_DIRECTIONS, 4) if direction != without]
    ties = rng.choice([count(), count(0, -1), iter(rng.random, None)])
    ends, all_ends = set(), 1 if is_maze else 4
    queue = [(0, 0, State(rules.start, rules.zeros, 0))]
    for _ in range(_MOST_STATES):
        if not queue or len(ends) >= all_ends:
            return max(0, 1 - len(ends) / all_ends)
        (y, x), counts, steps = heapq.heappop(queue)[2]
        for down, across in directions:
            cell = y + down, x + across
            after = step(counts, cell)
            if after is None or (after := admit(State(cell, after, steps + 1))) is None:
                continue
            value = steps + 1 if is_maze else max(after)
            if is_end(cell) and value < result.value:
                return 1
            if is_end(cell) and value == result.value:
                ends.add((down, across))
            elif value <= result.value:
                heapq.heappush(queue, (value, next(ties), State(cell, after, steps + 1)))
    return 0


def is_misled(result: Result, weight: float) -> bool:
    """Whether A* misses every best route, if its estimate of what lies ahead is `weight` times too high."""
    is_maze = result.puzzle == "ice"
    rules = (MazeRules if is_maze else GardenRules)(result.grid, Attempt(Limits()))
    graph = nx.grid_2d_graph(*(range(-1, side + 1) for side in (result.grid.height, result.grid.width)))
    if is_maze:
        graph.remove_nodes_from([cell for cell in graph if rules.step(rules.zeros, cell) is None])
        ahead = nx.single_source_shortest_path_length(graph, next(filter(rules.is_end, graph)))
    else:  # the four walkers' average
        roses = {cell: 0 if rules.is_end(cell) else sum(rules.roses(cell)) / 4 for cell in graph}
        ahead = nx.single_source_dijkstra_path_length(graph, (-1, -1), weight=lambda nearer, *_: roses[nearer])
    admit, queue = beam(_MOST_STATES)(), [(0, 0, State(rules.start, rules.zeros, 0))]
    for _ in range(_MOST_STATES):
        _, value, state = heapq.heappop(queue)
        if rules.is_end(state.cell):
            return value > result.value
        for cell in graph[state.cell] if admit(state) is not None else ():
            if (counts := rules.step(state.counts, cell)) is not None:
                value, behind = (state.steps + 1,) * 2 if is_maze else (max(counts), sum(counts) / 4)
                estimate = max(value, behind + weight * ahead[cell])
                heapq.heappush(queue, (estimate, value, State(cell, counts, state.steps + 1)))
    return False


def answers_without_clearing(gardens: list[Grid], rng: Random) -> list[int | None]:
    """What a search answers if it keeps its visited set from one garden to the next. None where it finds no way out."""
    directions = rng.sample(_DIRECTIONS, 4)
    ties = rng.choice([count(), count(0, -1), iter(rng.random, None)])
    stops_at_the_edge, seen = rng.random() < 0.5, set()

    def answer(rules: GardenRules) -> int | None:
        queue = [(0, 0, rules.start, rules.zeros)]
        while queue:
            value, _, (y, x), counts = heapq.heappop(queue)
            if rules.is_end((y, x)) or (stops_at_the_edge and {y, x} & {0, rules.last}):
                return value
            for cell in ((y + down, x + across) for down, across in directions):
                after = rules.step(counts, cell)
                if rules.is_end(cell) or (cell, after) not in seen:
                    seen.add((cell, after))
                    heapq.heappush(queue, (max(after), next(ties), cell, after))
        return None

    return [answer(GardenRules(garden, Attempt(Limits()))) for garden in gardens]
