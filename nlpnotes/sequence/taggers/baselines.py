"""Two taggers that choose each tag alone: p(y | w), and p(y | previous word, w)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, Self

from nlpnotes import show
from nlpnotes.core.arrays import flat
from nlpnotes.sequence.taggers.base import Tagger
from nlpnotes.sequence.taggers.counts import Lexicon, count_tags, tag_totals
from nlpnotes.sequence.validation import Tagged, check_words, split_tagged, tag_index

_START = ""  # stands before the first word; unlike "<s>", it cannot be a word of the text
_PAIR, _WORD, _ALL = "the pair", "the word", "all words"
_SHOWN = 4  # tags displayed for each word


class _LocalTagger(Tagger):
    """A tagger that looks up counts for each word and takes the commonest tag."""

    def __init__(self, tags: list[str], lexicon: Lexicon) -> None:
        """Use `train` or `load`."""
        self._index = tag_index(tags)
        self.tags, self._lexicon = tuple(self._index), lexicon
        self._totals = tag_totals(lexicon, tags)

    def knows(self, word: str) -> bool:
        return word in self._lexicon

    def _evidence(self, previous: str, word: str) -> tuple[str, dict[str, int]]:
        """What the choice rests on, and its counts."""
        if word in self._lexicon:
            return _WORD, self._lexicon[word]
        return _ALL, self._totals

    def _rank(self, entry: tuple[str, int]) -> tuple[int, int]:
        return -entry[1], self._index[entry[0]]

    def _decode(self, sentences: list[list[str]]) -> list[int]:
        return [
            self._index[min(self._evidence(previous, word)[1].items(), key=self._rank)[0]]
            for words in sentences
            for previous, word in zip([_START, *words], words, strict=False)
        ]

    def _consult(self, words: Sequence[str]) -> Iterator[tuple[str, str, list[tuple[str, int]]]]:
        """Each word, what its tag rests on, and those counts, best first."""
        words = check_words(words)
        for previous, word in zip([_START, *words], words, strict=False):
            source, counts = self._evidence(previous, word)
            yield word, source, sorted(counts.items(), key=self._rank)

    def explain(self, words: Sequence[str]) -> show.Table:
        """For each word of one sentence: the counts consulted, and the tag that they favour."""
        rows = []
        for word, source, ranked in self._consult(words):
            listed = ", ".join(f"{tag} {count:,}" for tag, count in ranked[:_SHOWN])
            (tag, top), total = ranked[0], sum(count for _, count in ranked)
            choice = show.Cell(tag, mark="tie" if any(c == top for _, c in ranked[1:]) else None)
            share = show.Cell(top / total, f"{top}/{total}")
            rows.append([word, source, listed + ", …" * (len(ranked) > _SHOWN), choice, share])
        return show.Table(
            ["word", "counts of", "counts", "tag", "probability"],
            rows,
            caption=f"{type(self).__name__}: the counts behind each tag",
            formats=".3f",
        )

    def picture(self, words: Sequence[str]) -> show.Diagram:
        """Each word above its likeliest tags, with an arrow from every word that was consulted."""
        consulted = list(self._consult(words))
        longest = max(len(text) for w, _, ranked in consulted for text in [w, *dict(ranked)])
        gap = max(110, 40 + 10 * longest)
        first = consulted[0][1] == _PAIR
        nodes, edges, said = [show.Node(-gap / 2, 0, "<s>", shape="text")], [], []
        previous = nodes[0]
        for t, (word, source, ranked) in enumerate(consulted):
            total, above = (
                sum(count for _, count in ranked),
                show.Node(gap * t, 0, word, shape="text"),
            )
            choices = [
                show.Node(
                    gap * t,
                    80 + 52 * n,
                    tag + " ★" * (n == 0),
                    show.number(count / total, ".3f"),
                    mark=None if n else "best",
                    width=gap - 30,
                )
                for n, (tag, count) in enumerate(ranked[:_SHOWN])
            ]
            parents = {_PAIR: [previous, above], _WORD: [above], _ALL: []}[source]
            edges += [show.Edge(parent, choices[0]) for parent in parents]
            nodes += [above, *choices]
            previous = above
            said.append(f"{word}/{ranked[0][0]}")
        return show.Diagram(
            nodes if first else nodes[1:],
            edges,
            caption=f"{type(self).__name__}: the likeliest tags of each word",
            alt=f"Each word stands above its possible tags. The choices are {' '.join(said)}.",
        )

    def _state(self) -> dict[str, Any]:
        return {"tags": self.tags, "lexicon": self._lexicon}

    def _share(self, tag: str, previous: str, word: str) -> Fraction:
        self._number(tag)
        check_words([previous or word, word], "the question")
        _, counts = self._evidence(previous, word)
        return Fraction(counts.get(tag, 0), sum(counts.values()))


class UnigramTagger(_LocalTagger):
    """Each word's commonest tag: p(y | w) = C(w, y) / C(w).

    Maximum likelihood leaves an unseen word open; it gets the distribution of all tags, C(y) / N.

    >>> tagger = UnigramTagger.train([[("fish", "N"), ("fish", "V"), ("fish", "N")]])
    >>> tagger.prob("V", "fish"), tagger.tag([["fish", "swim"]])
    (Fraction(1, 3), [['N', 'N']])
    """

    @classmethod
    def train(cls, tagged: Tagged) -> Self:
        """Count a corpus of sentences, each a list of (word, tag) pairs."""
        words, tags = map(flat, split_tagged(tagged))
        return cls(tags, count_tags(words, tags))

    def counts(self, word: str) -> dict[str, int]:
        """C(w, y) for each tag that the word bore in training, the commonest first."""
        return dict(sorted(self._lexicon.get(word, {}).items(), key=self._rank))

    def prob(self, tag: str, word: str) -> Fraction:
        """p(tag | word)."""
        return self._share(tag, _START, word)


class WordPairTagger(_LocalTagger):
    """The commonest tag of a word after the word before it: p(y | v, w) = C(v, w, y) / C(v, w).

    Maximum likelihood leaves an unseen pair open. It gets p(y | w), as in `UnigramTagger`, or,
    with `backoff=False`, the distribution of all tags.

    >>> tagger = WordPairTagger.train([[("fish", "N"), ("fish", "V"), ("swim", "V")]])
    >>> tagger.prob("V", "fish", previous="fish"), tagger.tag([["fish", "fish"]])
    (Fraction(1, 1), [['N', 'V']])
    """

    def __init__(
        self, tags: list[str], lexicon: Lexicon, pairs: dict[str, Lexicon], backoff: bool
    ) -> None:
        """Use `train` or `load`."""
        super().__init__(tags, lexicon)
        for followers in pairs.values():
            tag_totals(followers, self.tags)
        self._pairs, self.backoff = pairs, bool(backoff)

    @classmethod
    def train(cls, tagged: Tagged, *, backoff: bool = True) -> Self:
        """Count a corpus of sentences, each a list of (word, tag) pairs."""
        sentences, labels = split_tagged(tagged)
        words, tags = flat(sentences), flat(labels)
        before = flat([_START, *sentence[:-1]] for sentence in sentences)
        pairs: dict[str, Lexicon] = {}
        for previous, word, tag in zip(before, words, tags, strict=True):
            counts = pairs.setdefault(previous, {}).setdefault(word, {})
            counts[tag] = counts.get(tag, 0) + 1
        return cls(tags, count_tags(words, tags), pairs, backoff)

    def prob(self, tag: str, word: str, previous: str | None = None) -> Fraction:
        """p(tag | previous, word). For a first word, leave `previous` out or give "<s>"."""
        if not previous or (previous == "<s>" and not self.knows(previous)):
            previous = _START
        return self._share(tag, previous, word)

    def _evidence(self, previous: str, word: str) -> tuple[str, dict[str, int]]:
        if counts := self._pairs.get(previous, {}).get(word):
            return _PAIR, counts
        return super()._evidence(previous, word) if self.backoff else (_ALL, self._totals)

    def _state(self) -> dict[str, Any]:
        return super()._state() | {"pairs": self._pairs, "backoff": self.backoff}
