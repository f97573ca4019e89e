"""A decision tree and a random forest of them."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from nlpnotes import show
from nlpnotes.classify.checks import Document, one_of
from nlpnotes.classify.classifier import Voting, largest
from nlpnotes.classify.drawings import draw_tree
from nlpnotes.classify.growing import Branch, entropy, gini, grow
from nlpnotes.core.checks import check_whole
from nlpnotes.core.progress import progress
from nlpnotes.core.sparse import Floats, Indices, Sparse

IMPURITIES = {"gini": gini, "entropy": entropy}
MAX_DEPTH_DRAWN = 5
MAX_TREES = 10_000


def walk(tree: list[Branch], words: set[int]) -> list[Branch]:
    """The nodes that a document visits, from the root to its leaf."""
    path = [node := tree[0]]
    while node.word is not None:
        path.append(node := tree[node.yes if node.word in words else node.no])
    return path


def word_sets(x: Sparse) -> list[set[int]]:
    """The columns that each document holds."""
    return [set(x.row(i)[0].tolist()) for i in range(len(x))]


@dataclass
class DecisionTree(Voting):
    """A tree of questions "is this word present?", each chosen for the largest fall in impurity.

    With "entropy" that fall is the information gain. Equal gains go to the alphabetically first
    word. Only presence matters, so the weighting of the features does not.

    >>> model = DecisionTree().fit([["a", "film"], ["a", "bad", "film"]], ["+", "-"])
    >>> model.predict([["bad"], ["new"]])
    ['-', '+']
    """

    criterion: Literal["gini", "entropy"] = "gini"
    max_depth: int | None = None

    def _check_settings(self) -> None:
        one_of("criterion", self.criterion, IMPURITIES)
        if self.max_depth is not None:
            check_whole("max_depth", self.max_depth)

    def _train(self, x: Sparse, y: Indices) -> None:
        self.tree = grow(x, y, np.arange(len(x)), IMPURITIES[self.criterion], self.max_depth)

    def _scores(self, x: Sparse) -> Floats:
        leaves = [walk(self.tree, words)[-1].counts for words in word_sets(x)]
        counts = np.reshape(leaves, (len(x), len(self.classes_)))
        return counts / counts.sum(axis=1, keepdims=True)

    def _cost(self, x: Sparse) -> tuple[float, int, float]:
        return _cost([self.tree], x)

    def explain(self, document: Document) -> show.Table:
        """The questions put to a document, and the training documents left after each answer."""
        words = word_sets(self._matrix([document]))[0]
        path = walk(self.tree, words)
        steps = ["(start)"] + [
            f"{'has' if node.word in words else 'lacks'} {self.features_.names[node.word or 0]}"
            for node in path[:-1]
        ]
        rows: list[list[object]] = [[s, *n.counts] for s, n in zip(steps, path, strict=True)]
        rows[-1][1:] = self._marked(path[-1].counts)  # type: ignore[arg-type]
        if len(rows) > 20:
            rows[10:-9] = [[f"({len(rows) - 19} more)", *[None] * len(self.classes_)]]
        caption = "The path to a leaf, and the training documents that share it"
        return show.Table(["answer", *self.classes_], rows, caption=caption)

    def draw(self, depth: int = 3) -> show.Diagram:
        """The first `depth` levels of questions."""
        self._require_fit()
        check_whole("depth", depth, most=MAX_DEPTH_DRAWN)
        return draw_tree(self.tree, depth, self.features_.names, self.classes_)


@dataclass
class RandomForest(Voting):
    """A majority vote of `trees` Gini trees, each grown on a bootstrap sample of the documents.

    Each node chooses among √|V| random draws from the words that would split it.

    >>> forest = RandomForest(trees=9).fit([["good"], ["bad"]] * 5, ["+", "-"] * 5)
    >>> forest.predict([["bad", "film"]])
    ['-']
    """

    trees: int = 100
    max_depth: int | None = None
    seed: int = field(default=0, kw_only=True)

    def _check_settings(self) -> None:
        check_whole("trees", self.trees, most=MAX_TREES)
        check_whole("seed", self.seed, least=0)
        if self.max_depth is not None:
            check_whole("max_depth", self.max_depth)

    def _train(self, x: Sparse, y: Indices) -> None:
        random = np.random.default_rng(self.seed)

        def shortlist(words: Indices) -> Indices:
            places = random.random(int(x.width**0.5)) * len(words)
            return words[places.astype(np.intp)] if len(words) else words

        self.forest = []
        for _ in progress(range(self.trees), "Growing trees"):
            sample = random.choice(np.arange(len(x)), len(x))  # with replacement
            self.forest.append(grow(x, y, sample, gini, self.max_depth, shortlist))

    def _scores(self, x: Sparse) -> Floats:
        votes = np.zeros((len(x), len(self.classes_)))
        documents = word_sets(x)
        for tree in self.forest:
            for i, words in enumerate(documents):
                votes[i, walk(tree, words)[-1].counts.argmax()] += 1
        return votes / len(self.forest)

    def _cost(self, x: Sparse) -> tuple[float, int, float]:
        return _cost(self.forest, x)

    def explain(self, document: Document) -> show.Table:
        """How the trees voted."""
        votes = (self.predict_proba([document])[0] * len(self.forest)).round()
        rows = zip(self.classes_, self._marked(votes), strict=True)
        return show.Table(["class", "votes"], rows, caption="How the trees voted")

    def top_features(self, n: int = 10) -> show.Table:
        """The n words with the largest share of all the impurity that the forest removed."""
        self._require_fit()
        removed = np.zeros(len(self.features_.names))
        for tree in self.forest:
            for node in tree:
                if node.word is not None:
                    removed[node.word] += node.gain * node.counts.sum()
        shares = removed / (removed.sum() or 1)
        rows = [(self.features_.names[j], shares[j]) for j in largest(shares, n)]
        caption = "Each word's share of the impurity removed"
        return show.Table(["word", "importance"], rows, caption=caption, formats=".1%")


def _cost(trees: list[list[Branch]], x: Sparse) -> tuple[float, int, float]:
    """A document is passed over once for each question that it meets in training."""
    met = sum(int(node.counts.sum()) for tree in trees for node in tree if node.word is not None)
    read = sum(len(walk(tree, words)) for words in word_sets(x) for tree in trees)
    return met / trees[0][0].counts.sum(), sum(map(len, trees)), read
