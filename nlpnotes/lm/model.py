"""The n-gram language model."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from nlpnotes import show
from nlpnotes.core.checks import check_whole
from nlpnotes.core.exact import Number
from nlpnotes.lm import evaluation, explanation, generation, given, tables
from nlpnotes.lm.conventions import MELBOURNE, Conventions, check_conventions
from nlpnotes.lm.kneser_ney import KneserNey
from nlpnotes.lm.layers import Counts, Layer, check_exact_size, climb, count_text, smooth
from nlpnotes.lm.smoothing import Smoothing
from nlpnotes.lm.symbols import Array, Sentences, as_sentences, as_tokens, number_words, pad
from nlpnotes.lm.trie import check_order

MAX_EXACT_SENTENCE = 5_000
_DEFAULT = KneserNey()


@dataclass(frozen=True, eq=False, repr=False)
class NgramModel(show.Shown):
    """A language model that predicts each token from the n − 1 before it. Build one with `train`,
    `from_counts`, `from_probabilities` or `read_arpa`.

    Tokens are any strings, so a sentence may be a list of words or of characters. With
    `exact=True` every probability is a Fraction. `source` is the text or table it was built from.

    >>> from nlpnotes.lm import AddK
    >>> model = NgramModel.train([["yes", "no"], ["no"]], order=2, smoothing=AddK(1), exact=True)
    >>> model.vocabulary, model.prob("no", ["yes"]), model.sentence_prob(["no"])
    (('yes', 'no', '</s>'), Fraction(1, 2), Fraction(6, 25))
    """

    counts: Counts
    smoothing: Smoothing
    layers: list[Layer]
    exact: bool = False
    source: object = field(default=None, kw_only=True)

    @classmethod
    def train(
        cls,
        sentences: Sentences,
        order: int = 2,
        smoothing: Smoothing = _DEFAULT,
        *,
        conventions: Conventions = MELBOURNE,
        exact: bool = False,
        vocabulary: Iterable[str] | None = None,
    ) -> "NgramModel":
        """Count the n-grams of tokenised sentences, and smooth them.

        Sentences may already carry `<s>` and `</s>`; the conventions decide the padding.
        `vocabulary` fixes the words of V, which are otherwise those of the text. By default a
        word outside V has probability 0; to score new text, use `Conventions(unknown="rare")`.
        """
        check_order(order)
        check_conventions(conventions)
        listed = as_sentences(sentences)
        if exact:
            check_exact_size(order * sum(len(sentence) + 1 for sentence in listed))
        counts = count_text(listed, int(order), conventions, vocabulary)
        return cls(counts, smoothing, [], exact, source=listed).with_smoothing(smoothing)

    @classmethod
    def from_counts(
        cls,
        counts: given.NgramTable,
        vocabulary: Iterable[str] | int | None = None,
        totals: given.NgramTable | None = None,
        smoothing: Smoothing = _DEFAULT,
        *,
        conventions: Conventions | None = None,
        exact: bool = False,
    ) -> "NgramModel":
        """A model from a table: {"i want": 827}, {("i", "want"): 827} or {"i": {"want": 827}}.

        `vocabulary` is all of V, or its size; by default, the symbols in the table. A history's
        total C(h) comes from `totals`, else from its own count in the table, else from its row.
        An order with no counts is summed from the one above. Without `conventions`, sentences
        are padded only with the symbols that the table or the vocabulary mentions.
        """
        source = (counts, vocabulary, totals)
        held = given.counts_of_table(*source, conventions)
        if exact:
            check_exact_size(sum(len(level.keys) for level in held.trie.levels))
        return cls(held, smoothing, [], exact, source=source).with_smoothing(smoothing)

    @classmethod
    def from_probabilities(
        cls, table: given.NgramTable, *, conventions: Conventions | None = None, exact: bool = False
    ) -> "NgramModel":
        """A model from P(last word | the others), keyed as in `from_counts`. The rest are 0."""
        counts, layers = given.layers_of_table(table, conventions, exact)
        return cls(counts, given.Given(), layers, exact, source=table)

    def with_smoothing(self, smoothing: Smoothing) -> "NgramModel":
        """The same counts under another method, without counting again."""
        if not isinstance(smoothing, Smoothing):
            raise ValueError(f"{smoothing!r} is not a smoothing method: pass one like lm.AddK(1)")
        self.need_counts()
        smoothing = smoothing.under(self.conventions, self.order)
        return replace(self, smoothing=smoothing, layers=smooth(self.counts, smoothing, self.exact))

    def need_counts(self) -> None:
        """Refuse a model that was given as probabilities."""
        if isinstance(self.smoothing, given.Given):
            raise ValueError("this model was given as probabilities and has no counts: train one")

    @property
    def order(self) -> int:
        """The length n of the longest n-grams."""
        return len(self.counts.trie.levels)

    @property
    def conventions(self) -> Conventions:
        """The conventions behind every number."""
        return self.counts.conventions

    @cached_property
    def vocabulary(self) -> tuple[str, ...]:
        """The symbols that the model can predict."""
        return tuple(self.counts.symbols.names[i] for i in self.counts.symbols.listed.tolist())

    @property
    def vocabulary_size(self) -> int:
        """|V|, which exceeds the named symbols if a size was given."""
        return self.counts.symbols.size

    @property
    def remarks(self) -> tuple[str, ...]:
        """Any fallback that the smoothing needed."""
        return tuple(f"order {n}: {v.remark}" for n, v in enumerate(self.layers, 1) if v.remark)

    @cached_property
    def uniform(self) -> Array:
        """1/|V| for each symbol's number: the distribution below the unigrams."""
        return self.counts.uniform(self.exact)

    def describe(self) -> str:
        """The order, method and conventions in words."""
        conventions = self.conventions.describe(self.order)
        parts = [f"Order {self.order}, {self.smoothing}", f"|V| = {self.vocabulary_size:,}"]
        return "; ".join([*parts, conventions, *self.remarks]) + "."

    def __repr__(self) -> str:
        return f"<NgramModel: {self.describe()}>"

    def view(self) -> show.View:
        rows = [(n, np.count_nonzero(layer.count)) for n, layer in enumerate(self.layers, 1)]
        caption = "The model's n-grams"
        return show.Table(
            ["order", "different n-grams"], rows, caption=caption, note=self.describe()
        )

    def encode(self, sentences: list[Sequence[str]]) -> tuple[Array, Array]:
        """The padded sentences as symbol numbers, and each token's position in its sentence."""
        words = number_words(sentences, self.counts.symbols.index, self.conventions.end_symbol)
        return pad(*words, *self.conventions.padding(self.order))

    def look_up(self, tokens: Array, position: Array) -> Iterator[tuple[Array, Array, Array]]:
        """For each order: every token's history row, n-gram row and probability so far."""
        trie, flat = self.counts.trie, self.smoothing.flat
        return climb(trie, self.layers, flat, tokens, position, self.uniform)

    def token_probs(self, tokens: Array, position: Array) -> Array:
        """Every token's probability, given those before it in its sentence."""
        return deque(self.look_up(tokens, position), maxlen=1)[0][2]

    def count(self, ngram: Sequence[str]) -> int:
        """How often an n-gram of any order up to the model's was predicted in training."""
        self.need_counts()
        tokens = self.counts.symbols.numbers(as_tokens(ngram))
        if not 0 < len(tokens) <= self.order:
            raise ValueError(f"this model counts n-grams of 1 to {self.order} tokens")
        row = list(self.counts.trie.walk(tokens, np.arange(len(tokens))))[len(tokens) - 1][1][-1]
        return int(self.counts.trie.levels[len(tokens) - 1].count[row]) if row >= 0 else 0

    def ngram_counts(self, order: int | None = None) -> dict[tuple[str, ...], int]:
        """Every seen n-gram of one order, by default the model's, with its count."""
        self.need_counts()
        n = self.order if order is None else order
        check_whole("the order", n)
        if n > self.order:
            raise ValueError(f"this model counts n-grams of 1 to {self.order} tokens")
        count = self.counts.trie.levels[n - 1].count
        rows = np.flatnonzero(count)
        return dict(zip(self.counts.spell(n, rows), count[rows].tolist(), strict=True))

    def prob(self, word: str, history: Sequence[str] = ()) -> Number:
        """P(word | history). A history of fewer than n − 1 tokens asks the lower order.

        The history is not padded: a trigram model's first word is `prob(word, ["<s>", "<s>"])`.
        """
        tokens = self.counts.symbols.numbers(as_tokens([*as_tokens(history), word])[-self.order :])
        return self.token_probs(tokens, np.arange(len(tokens))).item(-1)

    def factor(self, word: str, history: Sequence[str] = ()) -> explanation.Factor:
        """`prob` with its working, order by order."""
        tokens = as_tokens([*as_tokens(history), word])[-self.order :]
        return explanation.factors(self, tokens, len(tokens) - 1)[0]

    def _factors(self, words: Sequence[str]) -> list[Number]:
        prob = self.token_probs(*self.encode([self._sentence(words)]))
        return prob[self.conventions.padding(self.order)[0] :].tolist()

    def _sentence(self, words: Sequence[str]) -> list[str]:
        tokens = as_tokens(words)
        if self.exact and len(tokens) > MAX_EXACT_SENTENCE:
            raise ValueError(
                f"an exact product is limited to {MAX_EXACT_SENTENCE:,} tokens: use `evaluate`"
            )
        return tokens

    def sentence_prob(self, words: Sequence[str]) -> Number:
        """The product of the sentence's factors, its end included. In floats it can underflow."""
        return math.prod(self._factors(words))

    def sentence_log_prob(self, words: Sequence[str]) -> float:
        """The sum of the factors' logarithms, in the conventions' base."""
        return evaluation.log_sum(self._factors(words)) / math.log(self.conventions.log_base)

    def explain(self, words: Sequence[str]) -> explanation.Explanation:
        """Each factor of the sentence's probability, with its working."""
        return explanation.explain(self, self._sentence(words))

    def evaluate(self, sentences: Sentences) -> evaluation.Evaluation:
        """Perplexity on tokenised sentences, with N, |V| and the unknown words."""
        return evaluation.evaluate(self, as_sentences(sentences))

    def after(self, history: Sequence[str]) -> tables.Distribution:
        """Every word's count and probability after one history."""
        return tables.Distribution(self, tuple(as_tokens(history)))

    def table(
        self, histories: Iterable[Sequence[str]] | None = None, words: Sequence[str] | None = None
    ) -> tables.Grid:
        """P(word | history), a row for each history; by default all the seen ones and all of V."""
        return tables.grid(self, histories, words)

    def next_words(
        self, history: Sequence[str], prefix: str = "", top: int = 10
    ) -> generation.Ranking:
        """The most probable next words, or completions of `prefix`. Ties keep V's order."""
        return generation.rank(self, as_tokens(history), prefix, top)

    def generate(
        self,
        prompt: Sequence[str] = (),
        *,
        seed: int = 0,
        temperature: float = 1,
        max_words: int = 50,
    ) -> list[str]:
        """The prompt and up to `max_words` more, each drawn in proportion to P^(1/temperature).

        Temperature 0 is greedy. The end symbol stops the sentence; `<unk>` is never drawn.
        """
        return generation.generate(self, as_tokens(prompt), seed, temperature, max_words)
