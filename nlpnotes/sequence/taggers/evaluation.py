"""How often a tagger is right, on which words, and what it gets wrong."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from nlpnotes import show
from nlpnotes.core.checks import check_whole
from nlpnotes.sequence.taggers.base import Tagger
from nlpnotes.sequence.validation import Tagged, split_tagged

_WINDOW = 4  # words shown on each side of a mistake


class Mistake(NamedTuple):
    """A wrong tag, at a position (from 0) in a sentence."""

    words: list[str]
    position: int
    gold: str
    predicted: str
    known: bool

    @property
    def word(self) -> str:
        return self.words[self.position]

    @property
    def context(self) -> str:
        """The word in brackets among its neighbours."""
        t = self.position
        before, after = self.words[max(0, t - _WINDOW) : t], self.words[t + 1 : t + 1 + _WINDOW]
        opening, closing = ["…"] * (t > _WINDOW), ["…"] * (t + 1 + _WINDOW < len(self.words))
        return " ".join([*opening, *before, f"[{self.word}]", *after, *closing])


def _accuracy(total: int, wrong: int) -> float | None:
    return 1 - wrong / total if total else None


@dataclass(frozen=True)
class Evaluation(show.Shown):
    """A tagger's results on tagged text. A word is known if training held it, spelt exactly so."""

    words: int
    unknown_words: int
    sentences: int
    wrong_sentences: int
    mistakes: tuple[Mistake, ...] = field(repr=False)

    @property
    def accuracy(self) -> float:
        """The share of words tagged rightly."""
        return 1 - len(self.mistakes) / self.words

    @property
    def known_accuracy(self) -> float | None:
        """Accuracy on known words, or None if there were none."""
        return _accuracy(self.words - self.unknown_words, sum(m.known for m in self.mistakes))

    @property
    def unknown_accuracy(self) -> float | None:
        """Accuracy on unknown words, or None if there were none."""
        return _accuracy(self.unknown_words, sum(not m.known for m in self.mistakes))

    @property
    def sentence_accuracy(self) -> float:
        """The share of sentences without a mistake."""
        return 1 - self.wrong_sentences / self.sentences

    def view(self) -> show.Table:
        known = sum(mistake.known for mistake in self.mistakes)
        rows = [
            ("all words", self.words, len(self.mistakes)),
            ("known words", self.words - self.unknown_words, known),
            ("unknown words", self.unknown_words, len(self.mistakes) - known),
            ("whole sentences", self.sentences, self.wrong_sentences),
        ]
        return show.Table(
            ["scored on", "number", "wrong", "accuracy"],
            [[name, total, wrong, _accuracy(total, wrong)] for name, total, wrong in rows],
            caption="Tagging accuracy",
            formats={"accuracy": ".1%"},
        )

    def confusions(self, top: int = 5) -> show.Table:
        """The commonest pairs of a right and a wrong tag, and the words most often involved."""
        check_whole("top", top, 1)
        words: dict[tuple[str, str], Counter[str]] = {}
        for mistake in self.mistakes:
            words.setdefault((mistake.gold, mistake.predicted), Counter())[mistake.word] += 1
        rows = []
        for pair, counts in sorted(words.items(), key=lambda item: -item[1].total())[:top]:
            commonest = ", ".join(f"{word} ({n:,})" for word, n in counts.most_common(3))
            rows.append([*pair, counts.total(), counts.total() / len(self.mistakes), commonest])
        return show.Table(
            ["right tag", "given tag", "times", "of all errors", "commonest words"],
            rows,
            caption="The commonest confusions",
            formats={"of all errors": ".1%"},
        )

    def examples(
        self, top: int = 5, *, gold: str | None = None, predicted: str | None = None
    ) -> show.Table:
        """Mistakes in context, spread evenly through the text; if asked, only with these tags."""
        check_whole("top", top, 1)
        found = [
            m for m in self.mistakes if gold in (None, m.gold) and predicted in (None, m.predicted)
        ]
        shown = found[:: max(1, len(found) // top)][:top]
        return show.Table(
            ["in context", "right tag", "given tag", "known word"],
            [[m.context, m.gold, m.predicted, m.known] for m in shown],
            caption=f"{len(shown):,} of {len(found):,} mistakes",
        )


def evaluate(tagger: Tagger, tagged: Tagged) -> Evaluation:
    """Tag the words of held-out sentences, and compare the result with their own tags.

    >>> from nlpnotes.sequence.taggers.baselines import UnigramTagger
    >>> tagger = UnigramTagger.train([[("fish", "N")]])
    >>> result = evaluate(tagger, [[("fish", "N"), ("swim", "V")]])
    >>> result.accuracy, result.known_accuracy, result.unknown_accuracy
    (0.5, 1.0, 0.0)
    """
    if not isinstance(tagger, Tagger):
        raise ValueError(f"{tagger!r:.60} is not a trained tagger: try HMMTagger.train(tagged)")
    sentences, labels = split_tagged(tagged)
    mistakes: list[Mistake] = []
    wrong_sentences = 0
    for words, gold, predicted in zip(sentences, labels, tagger.tag(sentences), strict=True):
        wrong_sentences += gold != predicted
        mistakes += [
            Mistake(words, t, gold[t], predicted[t], tagger.knows(word))
            for t, word in enumerate(words)
            if gold[t] != predicted[t]
        ]
    unknown = sum(not tagger.knows(word) for words in sentences for word in words)
    total = sum(map(len, sentences))
    return Evaluation(total, unknown, len(sentences), wrong_sentences, tuple(mistakes))
