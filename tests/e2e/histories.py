"""Checks a history of transactions that read lists and append their own ids to them.

A list's final value is the order of its writers, and each read names the last writer that it saw. That gives every
dependency between transactions, with no help from the server.
"""

import collections
import graphlib
import itertools
from dataclasses import dataclass, field


@dataclass
class Transaction:
    id: int
    outcome: str = "aborted"  # or "committed", or "unknown" if the connection was lost during COMMIT
    reads: list = field(default_factory=list)  # (key, the ids that it held); all come before the appends
    appends: list = field(default_factory=list)  # keys


class History:
    """`committed` are the transactions that took effect, and `lists` maps each key to its final ids."""

    def __init__(self, committed, lists):
        self.committed = committed
        self.lists = collections.defaultdict(list, lists)

    def require_no_lost_or_repeated_update(self):
        appended = sorted((key, each.id) for each in self.committed for key in each.appends)
        assert appended == sorted((key, id) for key, ids in self.lists.items() for id in ids)
        for each in self.committed:
            for key, seen in each.reads:
                assert seen == self.lists[key][: len(seen)], f"{each.id} read a state that list {key} never had"

    def dependencies(self):
        """Pairs (a, b) where b overwrote or read what a wrote, and pairs where b wrote what a did not see."""
        follows = {pair for ids in self.lists.values() for pair in itertools.pairwise(ids)}
        missed = set()
        for each in self.committed:
            for key, seen in each.reads:
                follows.update((writer, each.id) for writer in seen[-1:])
                missed.update((each.id, writer) for writer in self.lists[key][len(seen) :][:1] if writer != each.id)
        return follows, missed

    def cycle(self):
        """Ids that no serial order can explain, or None."""
        return find_cycle(set.union(*self.dependencies()))

    def cycle_beyond_write_skew(self):
        """A cycle without two missed writes in a row, which snapshot isolation forbids too."""
        follows, missed = self.dependencies()
        writers = collections.defaultdict(list)
        for reader, writer in missed:
            writers[reader].append(writer)
        return find_cycle(follows | {(a, c) for a, b in follows for c in writers[b]})


def find_cycle(edges):
    graph = graphlib.TopologicalSorter()
    for earlier, later in edges:
        graph.add(later, earlier)
    try:
        graph.prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None
