"""Labelled documents, and seeded ways of dividing them that keep class shares and groups."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from random import Random

from nlpnotes import show
from nlpnotes.classify.checks import Document, Label, classes_of, side_by_side
from nlpnotes.core import InputError, Number, say
from nlpnotes.core.checks import as_sentences, check_range, check_whole


@dataclass(frozen=True, repr=False)
class Dataset(show.Shown):
    """Documents with their labels and, if wanted, the group (source, author) of each.

    Every division is seeded and stratified: each part gets its share of each class, as nearly as
    groups allow. A group is never divided.

    >>> data = Dataset([["a"]] * 10 + [["b"]] * 5, ["+"] * 10 + ["-"] * 5)
    >>> train, dev, test = data.split()
    >>> len(train), dev.labels
    (9, ['+', '+', '-'])
    """

    documents: Sequence[Document]
    labels: Sequence[Label]
    groups: Sequence[Label] | None = None

    def __post_init__(self) -> None:
        given = {"documents": as_sentences(self.documents, "documents"), "labels": self.labels}
        given |= {} if self.groups is None else {"groups": self.groups}
        for name, items in zip(given, side_by_side(**given), strict=True):
            object.__setattr__(self, name, items)
        classes_of(self.labels)
        classes_of(self.groups or [], "groups")

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"<Dataset of {len(self):,} documents>"

    def passages(self, size: int = 100) -> "Dataset":
        """Each document cut into passages of `size` tokens, less any shorter remainder.

        A passage belongs to its document's group, or else to the document itself.
        """
        check_whole("size", size)
        sources = zip(self.documents, self.labels, self._groups(), strict=True)
        cuts = [
            (document[start : start + size], label, group)
            for document, label, group in sources
            for start in range(0, len(document) - size + 1, size)
        ]
        if not cuts:
            raise InputError("no document has {n:,} tokens; choose a smaller size", "size", n=size)
        return Dataset(*zip(*cuts, strict=True))

    def split(
        self, dev: Number | str = 0.2, test: Number | str = 0.2, *, seed: int = 0
    ) -> tuple["Dataset", "Dataset", "Dataset"]:
        """Training, development and test sets; `dev` and `test` are shares of the whole."""
        a, b = check_range("dev", dev, 0, 1, "()"), check_range("test", test, 0, 1, "()")
        if a + b >= 1:
            raise InputError("this leaves nothing to train on; keep dev + test below 1", "test")
        first, second, third = map(self._take, self._deal([*map(float, (1 - a - b, a, b))], seed))
        return first, second, third

    def folds(self, n: int = 10, *, seed: int = 0) -> list[tuple["Dataset", "Dataset"]]:
        """n pairs of (training, held-out) sets, in which each document is held out once."""
        check_whole("n", n, least=2, most=max(2, len(self)))
        everything = set(range(len(self)))
        parts = self._deal([1 / n] * n, seed)
        return [(self._take(everything - set(part)), self._take(part)) for part in parts]

    def sample(self, size: int, *, seed: int = 0) -> "Dataset":
        """`size` documents, drawn without replacement from any group and in the classes' shares."""
        check_whole("size", size, most=len(self))
        totals, taken, turn = Counter(self.labels), Counter[Label](), {}
        for i in _shuffled(len(self), seed):
            label = self.labels[i]
            turn[i] = (taken[label] + 0.5) / totals[label]
            taken[label] += 1
        return self._take(sorted(turn, key=turn.__getitem__)[:size])

    def _groups(self) -> Sequence[Label]:
        return range(len(self)) if self.groups is None else self.groups

    def _take(self, rows: Iterable[int]) -> "Dataset":
        part, rows = copy(self), sorted(rows)
        for name, items in vars(self).items():
            object.__setattr__(part, name, items and [items[i] for i in rows])
        return part

    def _deal(self, shares: list[float], seed: int) -> list[list[int]]:
        """Deal whole groups, in random order, each to the part that is shortest of its classes."""
        members: dict[Label, list[int]] = {}
        for i, group in enumerate(self._groups()):
            members.setdefault(group, []).append(i)
        if len(members) < len(shares):
            raise InputError("give at least {n} groups, one for each part", "groups", n=len(shares))
        groups = list(members.values())
        parts: list[list[int]] = [[] for _ in shares]
        held = [Counter[Label]() for _ in shares]
        for dealt, g in enumerate(_shuffled(len(groups), seed)):
            classes = Counter(self.labels[i] for i in groups[g])
            empty = [p for p, part in enumerate(parts) if not part]
            *_, best = min(
                (
                    round(sum(n * (2 * held[p][y] + n) for y, n in classes.items()) / shares[p], 6),
                    round(len(parts[p]) / shares[p], 6),
                    p,
                )
                # The last few groups go to any parts that still have nothing.
                for p in (empty if len(empty) == len(groups) - dealt else range(len(shares)))
            )
            parts[best] += groups[g]
            held[best].update(classes)
        return parts

    def view(self) -> show.Table:
        sizes = Counter(self.labels)
        groups = Counter(y for y, _ in set(zip(self.labels, self._groups(), strict=True)))
        rows = [[y, sizes[y], groups[y]] for y in classes_of(self.labels)]
        rows.append([say("all"), len(self), len(set(self._groups()))])
        width = 2 if self.groups is None else 3
        columns = [say("class"), say("documents"), say("groups")][:width]
        return show.Table(columns, [row[:width] for row in rows], caption=say("The data by class"))


def _shuffled(n: int, seed: int) -> list[int]:
    """Python promises the same `random()` in every version, but not the same `shuffle`."""
    random = Random(check_whole("seed", seed, least=0))
    return sorted(range(n), key=lambda _: random.random())
