"""A linear-chain conditional random field with features that can be read."""

from collections.abc import Sequence
from itertools import compress, count
from typing import Any, Self, SupportsFloat

import numpy as np
from numpy.typing import ArrayLike

from nlpnotes import show
from nlpnotes.core.arrays import flat, look_up, numbered
from nlpnotes.core.checks import check_whole
from nlpnotes.sequence import batched
from nlpnotes.sequence.batched import Floats, Indices
from nlpnotes.sequence.taggers import features
from nlpnotes.sequence.taggers.base import Tagger
from nlpnotes.sequence.taggers.crf_training import fit, word_scores
from nlpnotes.sequence.validation import Tagged, check_words, split_tagged, tag_index

MAX_WEIGHTS = 16_000_000  # features × tags; training holds 16 bytes for each
MAX_EPOCHS = 1_000
_UNIT = 100  # trained weights are kept as whole hundredths: small files, and exact sums


def _select(
    templates: Sequence[str], sentences: list[list[str]], limit: int
) -> tuple[list[list[str]], Indices]:
    """Each template's values and each word's feature ids, for the `limit` commonest features."""
    values: list[list[str]] = []
    ids = np.empty((sum(map(len, sentences)), len(templates)), dtype=np.intp)
    for f, column in enumerate(features.columns(templates, sentences)):
        index, local = numbered(column)
        ids[:, f] = local + sum(map(len, values))
        values.append(list(index))
    counts = np.bincount(ids.ravel())
    keep = np.zeros(len(counts), dtype=bool)
    keep[np.argsort(-counts, kind="stable")[:limit]] = True
    flags = iter(keep.tolist())
    return [list(compress(names, flags)) for names in values], (np.cumsum(keep) * keep)[ids]


class CRFTagger(Tagger):
    """P(y | w) = exp Σ_t [θ(y_{t-1}, y_t) + Σ_f θ(f, y_t)] / Z, over the features f of word t.

    It trains by forward-backward and decodes by Viterbi. `losses` holds each epoch's mean of
    -log P per word.

    >>> tagged = [[("the", "D"), ("cat", "N"), ("sleeps", "V")]]
    >>> CRFTagger.train(tagged).tag([["the", "yak", "runs"]])
    [['D', 'N', 'V']]
    """

    def __init__(
        self,
        tags: list[str],
        words: list[str],
        values: dict[str, list[str]],
        weights: ArrayLike,
        moves: ArrayLike,
        losses: list[float],
    ) -> None:
        """Use `train` or `load`. `weights` has a row for each value of each template, in order."""
        self.tags = tuple(tag_index(tags))
        self.templates, self.losses = tuple(values), tuple(losses)
        features.parse(self.templates)
        self._words = dict.fromkeys(words)
        row, size = count(1), len(self.tags)
        self._rows = [dict(zip(names, row, strict=False)) for names in values.values()]
        self._weights: Floats = np.zeros((1 + sum(map(len, self._rows)), size))
        self._weights[1:] = np.reshape(weights, (len(self._weights) - 1, size))
        self._moves = np.array(moves, dtype=np.float64).reshape(size + 1, size + 1)
        if not (np.isfinite(self._weights).all() and np.isfinite(self._moves).all()):
            raise ValueError("a weight is not a finite number")

    @classmethod
    def train(
        cls,
        tagged: Tagged,
        *,
        templates: Sequence[str] = features.TEMPLATES,
        epochs: int = 8,
        dropout: float = 0.1,
        seed: int = 0,
        max_weights: int = MAX_WEIGHTS,
    ) -> Self:
        """Learn from sentences of (word, tag) pairs, in `epochs` passes of AdaGrad.

        A template is an attribute (word, lower, shape, length, prefix1-9, suffix1-9) and an
        offset, as in "suffix3[-1]", or several joined by "&". Against overfitting, each feature
        is hidden with probability `dropout` at each visit. If features × tags would pass
        `max_weights`, the rarest features are left out.
        """
        templates = check_words(templates, "templates", "template")
        features.parse(templates)
        check_whole("epochs", epochs, 1, MAX_EPOCHS)
        check_whole("seed", seed, 0)
        if not (isinstance(dropout, SupportsFloat) and 0 <= float(dropout) < 1):
            raise ValueError(f"dropout is {dropout!r}: give a number from 0 up to but not 1")
        sentences, labels = split_tagged(tagged)
        index = tag_index(flat(labels))
        check_whole("max_weights", max_weights, len(index))
        values, ids = _select(templates, sentences, max_weights // len(index))
        gold = look_up(index, flat(labels), 0)
        lengths = np.array([len(sentence) for sentence in sentences], dtype=np.intp)
        weights, moves, losses = fit(ids, gold, lengths, epochs=epochs, dropout=dropout, seed=seed)
        for array in weights, moves:
            array *= _UNIT
            np.rint(array, out=array)
        named = dict(zip(templates, values, strict=True))
        return cls(list(index), flat(sentences), named, weights[1:], moves, losses)

    def knows(self, word: str) -> bool:
        return word in self._words

    def _ids(self, sentences: list[list[str]]) -> Indices:
        columns = zip(self._rows, features.columns(self.templates, sentences), strict=True)
        return np.array([look_up(rows, column, 0) for rows, column in columns]).T

    def _decode(self, sentences: list[list[str]]) -> list[int]:
        a, scores = self._moves, word_scores(self._weights, self._ids(sentences))
        lengths = [len(sentence) for sentence in sentences]
        return batched.viterbi(a[-1, :-1], a[:-1, :-1], scores, lengths, a[:-1, -1])[0].tolist()

    def strongest(self, tags: Sequence[str], top: int = 5) -> show.Table:
        """For each of the tags, the features with the largest weights."""
        check_whole("top", top, 1)
        pairs = zip(self.templates, self._rows, strict=True)
        names = [(template, value) for template, rows in pairs for value in rows]
        table = []
        for tag in [tags] if isinstance(tags, str) else check_words(tags, "tags", "tag"):
            weights = self._weights[1:, self._number(tag)]
            for row in np.argsort(-weights, kind="stable")[:top]:
                table.append([tag, features.name(*names[row]), weights[row] / _UNIT])
        caption = "The features with the largest weights"
        return show.Table(["tag", "feature", "weight"], table, caption=caption, formats=".2f")

    def explain(
        self, words: Sequence[str], t: int, tags: Sequence[str], top: int = 6
    ) -> show.Table:
        """The score of each of `tags` at word t (from 1), with the other words tagged at best.

        It lists the `top` features whose weights differ most between those tags.
        """
        words = list(check_words(words))
        check_whole("t", t, 1, len(words))
        check_whole("top", top, 1)
        tags = check_words(tags, "tags", "tag")
        y = [self._number(tag) for tag in tags]
        values = [column[t - 1] for column in features.columns(self.templates, [words])]
        weights = self._weights[self._ids([words])[t - 1]][:, y]
        ranked = np.argsort(-np.ptp(weights, axis=1), kind="stable")
        terms = [(features.name(self.templates[f], values[f]), weights[f]) for f in ranked[:top]]
        if len(ranked) > top:
            terms.append((f"{len(ranked) - top} other features", weights[ranked[top:]].sum(axis=0)))
        path = [-1, *self._decode([words]), -1]
        before, after = path[t - 1], path[t + 1]
        terms.append((f"after {(*self.tags, '<s>')[before]}", self._moves[before, y]))
        terms.append((f"before {(*self.tags, '</s>')[after]}", self._moves[y, after]))
        totals = np.sum([term for _, term in terms], axis=0)
        last = [show.Cell(x / _UNIT, mark="best" if x == totals.max() else None) for x in totals]
        return show.Table(
            ["feature", *tags],
            [*([name, *term / _UNIT] for name, term in terms), ["total", *last]],
            caption=f"The weights that decide the tag of “{words[t - 1]}”",
            formats=".2f",
        )

    def _state(self) -> dict[str, Any]:
        return {
            "tags": self.tags,
            "words": list(self._words),
            "values": dict(zip(self.templates, map(list, self._rows), strict=True)),
            "weights": self._weights[1:].astype(np.int32).ravel().tolist(),
            "moves": self._moves.astype(np.int32).tolist(),
            "losses": self.losses,
        }
