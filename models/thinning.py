"""Drops arcs of a garden's model that some optimal route can always do without."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

import networkx as nx

from treadlight.models.graphs import Arc, DiGraph, directed, loads_on, paced
from treadlight.puzzles.attempt import Attempt


def thinned(arcs: list[Arc], source: int, sink: int, masks: Mapping[int, int], attempt: Attempt) -> list[Arc]:
    for _ in range(2):
        arcs = _without_detours(arcs, source, attempt)
        arcs = [(head, tail) for tail, head in arcs]  # the same holds from the other end
        source, sink = sink, source
    return _without_worse_chains(arcs, masks, attempt)


def _without_detours(arcs: list[Arc], source: int, attempt: Attempt) -> list[Arc]:
    """Every route to a node passes its gate, or dominator. Where the gate is one step away, no other way
    in can be cheaper; and a step back to the gate would close a cycle."""
    graph = directed(arcs, attempt)
    graph.add_node(source)
    gate = nx.immediate_dominators(graph, source) | {source: source}
    return [
        (tail, head)
        for tail, head in paced(arcs, attempt)
        if tail in gate and head != gate[tail] and (tail == gate[head] or not graph.has_edge(gate[head], head))
    ]


def _without_worse_chains(arcs: list[Arc], masks: Mapping[int, int], attempt: Attempt) -> list[Arc]:
    """Of two unbranched chains with the same ends, one that is better for no walker is never needed."""
    between = defaultdict(list)
    for chain in paced(_chains(directed(arcs, attempt)), attempt):
        between[chain[0], chain[-1]].append((loads_on(chain[1:-1], masks), chain))
    needed: list[Arc] = []
    for chains in paced(between.values(), attempt):
        kept: list[list[int]] = []
        for loads, chain in sorted(chains):  # a chain sorts after any that beats it
            if not any(all(theirs <= ours for theirs, ours in zip(other, loads, strict=True)) for other in kept):
                kept.append(loads)
                needed += pairwise(chain)
    return needed


def _chains(graph: DiGraph) -> Iterator[list[int]]:
    onward = {node: next(iter(graph[node])) for node in graph if graph.in_degree(node) == 1 == graph.out_degree(node)}
    for tail, head in graph.edges:
        if tail not in onward:
            chain = [tail, head]
            while chain[-1] in onward:
                chain.append(onward[chain[-1]])
            yield chain
