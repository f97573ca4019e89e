"""The hidden Markov model, and the entrance to every algorithm on it."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from nlpnotes import show
from nlpnotes.core.arrays import look_up
from nlpnotes.core.exact import Number, as_number
from nlpnotes.sequence import batched, hmm_picture, hmm_view
from nlpnotes.sequence.counts import UNKNOWN, HMMCounts, count
from nlpnotes.sequence.factors import (
    Array,
    Factors,
    NoPathError,
    Parameters,
    check_exact_size,
    first_best,
    require_path,
)
from nlpnotes.sequence.forward_backward import backward, forward, posterior
from nlpnotes.sequence.paths import Paths, every_path, score_path
from nlpnotes.sequence.trellis import Trellis
from nlpnotes.sequence.validation import Row, Rows, check_sentences, check_words, read_tables
from nlpnotes.sequence.viterbi import greedy, viterbi


class HMM(show.Shown):
    """A first-order hidden Markov model: P(w, y) = π(y_1) B(y_1, w_1) Π A(y_t-1, y_t) B(y_t, w_t).

    An entry left out is impossible, and a row may sum to less than 1, as an excerpt does. With
    `end`, a path also pays E(y_L), which belongs to the row A(y_L, ·). States are ordered by first
    mention and a tie goes to the earlier. `exact` computes in Fractions, and otherwise logarithms
    are used. With `additive` the entries are scores to be added, and the highest total wins.
    `unknown` names the word in `emissions` that stands for every word not there.

    >>> hmm = HMM(
    ...     start={"N": 0.6, "V": 0.4},
    ...     transitions={"N": {"N": 0.8, "V": 0.2}, "V": {"N": 0.7, "V": 0.3}},
    ...     emissions={"N": {"they": 0.7, "fish": 0.3}, "V": {"they": 0.4, "fish": 0.6}},
    ...     exact=True,
    ... )
    >>> trellis = hmm.viterbi(["they", "fish"])
    >>> trellis.path, float(trellis.probability), float(hmm.likelihood(["they", "fish"]))
    (['N', 'N'], 0.1008, 0.2136)
    """

    additive = False
    counts: HMMCounts | None = None  # kept by `train`

    def __init__(
        self,
        start: Row,
        transitions: Rows,
        emissions: Rows,
        end: Row | None = None,
        exact: bool = False,
        *,
        additive: bool = False,
        unknown: str | None = None,
    ) -> None:
        self.additive = additive
        self._hold(*read_tables(start, transitions, emissions, end, exact, additive), unknown)
        if unknown is not None and unknown not in self.vocabulary:
            raise ValueError(f"no state emits unknown={unknown!r}: add it to the emissions")

    @classmethod
    def from_tables(
        cls,
        states: tuple[str, ...],
        vocabulary: tuple[str, ...],
        tables: Parameters,
        unknown: str | None = None,
    ) -> "HMM":
        """A model from arrays that an estimator has already normalised; they are not checked."""
        model = cls.__new__(cls)
        model._hold(states, vocabulary, tables, unknown)
        return model

    def _hold(
        self,
        states: tuple[str, ...],
        vocabulary: tuple[str, ...],
        tables: Parameters,
        unknown: str | None,
    ) -> None:
        self.states, self.vocabulary = states, vocabulary
        self.tables, self.unknown = tables, unknown
        self.exact: bool = tables.start.dtype == object
        self.impossible: Number = -math.inf if self.additive else as_number(0, self.exact)

    @classmethod
    def train(
        cls,
        tagged: Iterable[Sequence[tuple[str, str]]],
        *,
        end: bool = False,
        transition_k: Number = 0,
        emission_k: Number = 0,
        rare: int | None = None,
        exact: bool = False,
    ) -> "HMM":
        """Estimate by counting: B(j, w) = (C(j, w) + k) / (C(j) + k|V|), and so for π, A and E.

        Words seen at most `rare` times become <UNK>, which then stands for every unseen word;
        `rare=0` reserves it with no count, for add-k to fill. The counts are kept as `.counts`.

        >>> tagged = [[("they", "N"), ("fish", "V")], [("fish", "N")]]
        >>> HMM.train(tagged, emission_k=1, rare=0, exact=True).emissions["V"]
        {'they': Fraction(1, 4), 'fish': Fraction(1, 2), '<UNK>': Fraction(1, 4)}
        """
        counts = count(tagged, end, transition_k, emission_k, rare, exact)
        unknown = None if rare is None else UNKNOWN
        model = cls.from_tables(counts.states, counts.vocabulary, counts.probabilities(), unknown)
        model.counts = counts
        return model

    @property
    def start(self) -> dict[str, Number]:
        """π. This and the next three are full copies: to change a model, build another."""
        return _named(self.states, self.tables.start.tolist())

    @property
    def transitions(self) -> dict[str, dict[str, Number]]:
        rows = self.tables.transitions.tolist()
        return _named(self.states, [_named(self.states, row) for row in rows])

    @property
    def emissions(self) -> dict[str, dict[str, Number]]:
        rows = self.tables.emissions.tolist()
        return _named(self.states, [_named(self.vocabulary, row) for row in rows])

    @property
    def end(self) -> dict[str, Number] | None:
        return None if self.tables.end is None else _named(self.states, self.tables.end.tolist())

    def viterbi(self, words: Sequence[str]) -> Trellis:
        """The best path, with the trellis that found it. NoPathError if there is none."""
        words, f = self._possible(words)
        delta, _, path = viterbi(f)
        return Trellis("viterbi", self, words, self._names(path), f, delta)

    def greedy(self, words: Sequence[str]) -> Trellis:
        """The path of a decoder that settles each word's state before it reads the next word."""
        words, f = self._possible(words)
        scores, path = greedy(f)
        trellis = Trellis("greedy", self, words, self._names(path), f, scores)
        if not trellis.endings():
            t = int((scores != f.zero).any(axis=1).sum())
            raise NoPathError(
                f"greedy decoding is stuck after word {t}, {words[t - 1]!r}: the state it chose, "
                f"{trellis.path[t - 1]}, leads nowhere; viterbi finds a path"
            )
        return trellis

    def decode(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """A best path for each sentence, found in batches and in floating point."""
        text, words = check_sentences(sentences)
        lengths = np.fromiter(map(len, text), np.intp, len(text))
        numbers = np.flatnonzero(lengths)
        start, moves, emits, end = self._logarithms
        columns = self.columns(words)
        path, best = batched.viterbi(start, moves, emits.T, lengths[numbers], end, columns)
        for n in numbers[best == -math.inf]:
            require_path(self._factors(text[n], exact=False), text[n], f"sentence {n + 1}: ")
        tags = np.array(self.states, dtype=object)[path].tolist()
        return [tags[a:b] for a, b in pairwise([0, *np.cumsum(lengths).tolist()])]

    def paths(self, words: Sequence[str]) -> Paths:
        """Every possible path, best first, each multiplied out in full."""
        words = check_words(words)
        columns, f = self.columns(words).tolist(), self._factors(words, self.exact)
        found = (score_path(self, columns, path) for path in every_path(f, words))
        possible = [path for path in found if self.impossible not in path.factors]
        return Paths(self, words, tuple(sorted(possible, key=lambda path: -path.score)))

    def explain(self, words: Sequence[str], *paths: Sequence[str]) -> Paths:
        """The factors and the score of each of the given paths, best first."""
        words, found = check_words(words), []
        if self.exact:
            check_exact_size(len(words), 1)
        for path in paths or [()]:
            states = [self.index(state) for state in check_words(path, "the path", "state")]
            if len(states) != len(words):
                raise ValueError(f"{len(states)} states for {len(words)} words: give one for each")
            found.append(score_path(self, self.columns(words).tolist(), states))
        return Paths(self, words, tuple(sorted(found, key=lambda path: -path.score)))

    def forward(self, words: Sequence[str]) -> Trellis:
        """α_t(j), the probability of the first t words and of state j at the last of them."""
        self.require_probabilities("forward")
        words, f = self._possible(words)
        return Trellis("forward", self, words, [], f, forward(f))

    def backward(self, words: Sequence[str]) -> Trellis:
        """β_t(i), the probability of the words after t, and of the end, given state i at t."""
        self.require_probabilities("backward")
        words, f = self._possible(words)
        return Trellis("backward", self, words, [], f, backward(f))

    def forward_backward(self, words: Sequence[str]) -> Trellis:
        """γ_t(j), the probability of state j at position t given the whole sentence."""
        alpha = self.forward(words)
        beta, f = self.backward(alpha.words), alpha.factors
        gamma = posterior(f, alpha.cells, beta.cells)
        path = self._names(first_best(gamma.T))
        return Trellis("posterior", self, alpha.words, path, f, gamma, (alpha, beta))

    def posteriors(self, words: Sequence[str]) -> list[dict[str, Number]]:
        """γ as a {state: probability} for each word."""
        gamma = self.forward_backward(words).cells
        return [
            _named(self.states, row) for row in (gamma if self.exact else np.exp(gamma)).tolist()
        ]

    def likelihood(self, words: Sequence[str]) -> Number:
        """P(words), the sum over all paths: 0 if there is none, or if a float underflows."""
        try:
            return self.forward(words).probability
        except NoPathError:
            return self.impossible

    def log_likelihood(self, words: Sequence[str]) -> float:
        """ln P(words), which never underflows; -inf if there is no path."""
        try:
            return self.forward(words).log_probability
        except NoPathError:
            return -math.inf

    def graph(self) -> show.Diagram:
        """The states, with an arrow for each possible transition."""
        return hmm_picture.graph(self)

    def view(self) -> show.Stack:
        return hmm_view.model_tables(self)

    def index(self, state: str) -> int:
        """Where a state lies in the tables."""
        if state not in self.states:
            raise ValueError(f"{state!r} is not a state: choose from {', '.join(self.states)}")
        return self.states.index(state)

    def columns(self, words: Sequence[str]) -> Array:
        """Where each word lies in the emission table, or -1 if nowhere."""
        unseen = -1 if self.unknown is None else self._column[self.unknown]
        return look_up(self._column, words, unseen)

    def require_probabilities(self, what: str) -> None:
        """Refuse `what` if the entries are additive scores."""
        if self.additive:
            raise ValueError(
                f"{what} needs probabilities, and this model holds additive scores: "
                "use viterbi(words).total for the best score"
            )

    @cached_property
    def _column(self) -> dict[str, int]:
        return {word: n for n, word in enumerate(self.vocabulary)}

    @cached_property
    def _logarithms(self) -> Parameters:
        floats = self.tables.converted(lambda table: table.astype(float))
        with np.errstate(divide="ignore"):
            logs = floats if self.additive else floats.converted(np.log)
        # One more column, number -1, serves words that no state emits. Columns are read whole,
        # so each is kept together in memory.
        emissions = np.pad(logs.emissions, [(0, 0), (0, 1)], constant_values=-math.inf)
        return logs._replace(emissions=np.asfortranarray(emissions))

    def _factors(self, words: Sequence[str], exact: bool) -> Factors:
        if exact:
            check_exact_size(len(words), len(self.states))
        start, transitions, emissions, end = self.tables if exact else self._logarithms
        logarithmic = self.additive or not exact
        if end is None:
            end = np.full(len(start), as_number(0 if logarithmic else 1, exact), start.dtype)
        columns = self.columns(words)
        emitted = emissions.T[columns]
        emitted[columns < 0] = self.impossible if exact else -math.inf
        return Factors(start, transitions, emitted, end, logarithmic)

    def _possible(self, words: Sequence[str]) -> tuple[tuple[str, ...], Factors]:
        checked = check_words(words)
        f = self._factors(checked, self.exact)
        require_path(f, checked)
        return checked, f

    def _names(self, path: Iterable[int]) -> list[str]:
        return [self.states[j] for j in path]


def _named(names: Sequence[str], values: Sequence[Any]) -> dict[str, Any]:
    return dict(zip(names, values, strict=True))
