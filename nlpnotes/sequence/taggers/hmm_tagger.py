"""A hidden Markov tagger of tag bigrams or trigrams, which can tag any sentence."""

from collections import Counter
from typing import Any, Literal, Self, SupportsFloat

import numpy as np

from nlpnotes import show
from nlpnotes.core.arrays import flat, look_up, numbered
from nlpnotes.core.checks import check_whole
from nlpnotes.sequence import batched
from nlpnotes.sequence.batched import Floats, Indices
from nlpnotes.sequence.taggers.base import Tagger
from nlpnotes.sequence.taggers.counts import Lexicon, count_tags, tag_totals
from nlpnotes.sequence.taggers.emissions import AddK, Spelling, Unk
from nlpnotes.sequence.taggers.second_order import viterbi_pairs
from nlpnotes.sequence.taggers.transitions import Transitions, count_trigrams
from nlpnotes.sequence.validation import Tagged, check_words, split_tagged, tag_index

Unknown = Literal["suffix", "unk", "add-k"]

MAX_LEXICALISED = 200
MAX_CANDIDATES, BEAM = 16, 1e-3
_LEXICALISED, _LEAST_ERRORS = 30, 5
_DENSE_TAGS = 64  # up to this many tags, trying them all is fast enough


def _most_ambiguous(words: list[str], tags: list[str], limit: int) -> set[str]:
    """The words that their own commonest tag gets wrong most often. Never all the words."""
    errors = {w: sum(c.values()) - max(c.values()) for w, c in count_tags(words, tags).items()}
    worst = Counter(errors).most_common(min(limit, len(errors) - 1))
    return {word for word, count in worst if count >= _LEAST_ERRORS}


class HMMTagger(Tagger):
    """An HMM estimated from tagged text, smoothed so that every sentence has a path.

    Transitions, the sentence's end among them, mix tag n-grams by deleted interpolation. With
    order 3 (the default), lexicalised words or more than 64 tags, the search is pruned and can miss
    the best path: a word tries only its 16 likeliest tags, and none under a thousandth as likely
    as its first.

    >>> tagged = [[("the", "D"), ("cat", "N"), ("sleeps", "V")]]
    >>> HMMTagger.train(tagged).tag([["the", "yak", "runs"]])
    [['D', 'N', 'V']]
    """

    def __init__(
        self,
        order: int,
        unknown: Unknown,
        k: float,
        states: list[tuple[str, str]],
        trigrams: list[list[int]],
        lexicon: Lexicon,
    ) -> None:
        """Use `train` or `load`. A state is (word, tag), and the word is "" if it is shared."""
        if order not in (2, 3):
            raise ValueError(f"order is {order!r}: give 2 for tag bigrams or 3 for tag trigrams")
        if unknown not in ("suffix", "unk", "add-k"):
            raise ValueError(f'unknown is {unknown!r}: give "suffix", "unk" or "add-k"')
        if not (isinstance(k, SupportsFloat) and 1e-100 <= float(k) <= 1e100):
            raise ValueError(f"k is {k!r}: give a positive number, such as 0.01")
        self.order, self.unknown, self.k = int(order), unknown, float(k)
        self.states, self._trigrams, self._lexicon = states, trigrams, lexicon
        index = tag_index(tag for _, tag in states)
        tag_totals(lexicon, index)
        self.tags = tuple(index)
        self._tag_of = look_up(index, [tag for _, tag in states], 0)
        self._owners, owner_of = numbered([word for word, _ in states])
        if "" not in self._owners:
            raise ValueError("no state is left for unknown words")
        self._state_of = np.full((len(self._owners), len(index)), -1)
        self._state_of[owner_of, self._tag_of] = np.arange(len(states))
        self._transitions = Transitions(np.array(trigrams, np.int64), len(states) + 1, self.order)
        self._emissions: Spelling | Unk | AddK = (
            Spelling(lexicon, index)
            if unknown == "suffix"
            else (Unk if unknown == "unk" else AddK)(lexicon, index, self.k)
        )

    @classmethod
    def train(
        cls,
        tagged: Tagged,
        order: int = 3,
        *,
        unknown: Unknown = "suffix",
        k: float = 0.01,
        lexicalised: int | None = None,
    ) -> Self:
        """Count a corpus of sentences, each a list of (word, tag) pairs.

        `unknown` chooses the emissions: "suffix" guesses from spelling, "unk" pools the words
        seen once, and "add-k" adds `k` to every count. Up to `lexicalised` of the most ambiguous
        words get states of their own: by default 30 with order 3, and none with order 2.
        """
        if lexicalised is None:
            lexicalised = _LEXICALISED if order == 3 else 0
        check_whole("lexicalised", lexicalised, 0, MAX_LEXICALISED)
        sentences, labels = split_tagged(tagged)
        words, tags = flat(sentences), flat(labels)
        tag_index(tags)
        lower = [word.lower() for word in words]
        own = _most_ambiguous(lower, tags, lexicalised) if lexicalised else set()
        states, path = numbered([(w * (w in own), y) for w, y in zip(lower, tags, strict=True)])
        trigrams = count_trigrams(path, np.array([len(s) for s in sentences]), len(states))
        return cls(order, unknown, k, list(states), trigrams.tolist(), count_tags(words, tags))

    @property
    def weights(self) -> tuple[float, ...]:
        """λ for tag unigrams, bigrams and, with order 3, trigrams."""
        return tuple(self._transitions.weights.tolist())

    def knows(self, word: str) -> bool:
        return word in self._lexicon

    def explain_word(self, word: str, top: int = 4) -> show.Table:
        """How P(tag | word) moves, clue by clue, for the `top` tags that end up likeliest."""
        check_whole("top", top, 1)
        if not isinstance(self._emissions, Spelling):
            raise ValueError('only a tagger trained with unknown="suffix" looks at spelling')
        stages = list(self._emissions.stages(check_words([word], "the word")))
        shown = np.argsort(-stages[-1][2][0].round(9), kind="stable")[:top]
        tags = [self.tags[y] for y in shown]
        return show.Table(
            ["clue", "seen", *tags],
            [[names[0], int(counts.sum()), *guess[0, shown]] for names, counts, guess in stages],
            caption=f"P(tag | {word}) as the clues are added",
            formats=dict.fromkeys(tags, ".3f"),
        )

    def _candidates(self, words: list[str], prune: bool) -> tuple[Indices, Floats]:
        """For each word and tag, the state and its log emission; -1 and -inf if there is none."""
        owner = look_up(self._owners, [word.lower() for word in words], self._owners[""])
        states = self._state_of[owner]
        weights = self._emissions.weights(words) * (states >= 0)
        if prune:
            weights[weights < BEAM * weights.max(axis=1, keepdims=True)] = 0
            crowded = np.flatnonzero(np.count_nonzero(weights, axis=1) > MAX_CANDIDATES)
            ranked = np.argsort(-weights[crowded], axis=1, kind="stable")
            weights[crowded[:, None], ranked[:, MAX_CANDIDATES:]] = 0
        weights /= self._transitions.totals[states]
        return states, np.log(weights, out=np.full(weights.shape, -np.inf), where=weights > 0)

    def _decode(self, sentences: list[list[str]]) -> list[int]:
        types, words = numbered(flat(sentences))
        lengths = np.array([len(sentence) for sentence in sentences], dtype=np.intp)
        size = len(self.states)
        plain = self.order == 2 and size <= _DENSE_TAGS and len(self._owners) == 1
        states, b = self._candidates(list(types), prune=not plain)
        if plain:
            a = np.log(self._transitions.lower)
            path, _ = batched.viterbi(a[-1, :-1], a[:-1, :-1], b, lengths, a[:-1, -1], words)
        else:
            path = viterbi_pairs(self._transitions.log_prob, size, states, b, words, lengths)
        return self._tag_of[path].tolist()

    def _state(self) -> dict[str, Any]:
        options = {"order": self.order, "unknown": self.unknown, "k": self.k}
        counts = {"states": self.states, "trigrams": self._trigrams, "lexicon": self._lexicon}
        return options | counts
