"""Problems on bigram models: sentence probabilities, add-k smoothing, and perplexity."""

from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import prod

from nlpnotes import lm, show, workbench
from nlpnotes.core.exact import exact
from nlpnotes.core.symbols import END, START
from nlpnotes.practice.draw import Draw
from nlpnotes.practice.topics import AS_NUMBER, Question, is_tidy, quoted, stands_out
from nlpnotes.practice.topics.sentences import listed, plain_corpus

PADDING = f"Each sentence is padded with one {START} before it and one {END} after it."
VOCABULARY = f"The vocabulary V holds the corpus's words and {END}, but not {START}."


def ngram(draw: Draw) -> Question | None:
    """A new sentence's probability under an unsmoothed bigram model."""
    corpus, test = plain_corpus(draw, 5)
    if len(test) < 3 or _unseen(corpus, test):
        return None
    model = train(corpus, lm.MLE())
    explanation = model.explain(test)
    answer, factors = exact(explanation.probability), explanation.factors
    # A first or last factor of 1 would let a forgotten start or end pass.
    if not is_tidy(answer, 200) or 1 in (factors[0].prob, factors[-1].prob):
        return None
    statement = show.Stack(
        f"Estimate a bigram model from this corpus by maximum likelihood. {PADDING}",
        listed(corpus),
        f"What is the probability of the sentence {quoted(test)}, its end included? {AS_NUMBER}",
    )
    working = show.Stack("Each factor is P(w | h) = C(h, w)/C(h).", *_factors(explanation))
    judge = partial(workbench.diagnose_sentence, model=model, sentence=test)
    return Question(statement, answer, working, judge)


def add_k(draw: Draw) -> Question | None:
    """The probability of a short sentence that has an unseen bigram."""
    k = draw.one((1, 1, 0.5))
    corpus, test = plain_corpus(draw, 4)
    if not _unseen(corpus, test):
        return None
    model = train(corpus, lm.AddK(k))
    explanation, size = model.explain(test), model.vocabulary_size
    answer = exact(explanation.probability)
    if not is_tidy(answer, 2500):
        return None
    statement = show.Stack(
        f"Estimate a bigram model from this corpus with add-k smoothing, where k = {k}. "
        f"{PADDING} {VOCABULARY}",
        listed(corpus),
        f"What is the probability of the sentence {quoted(test)}, its end included? {AS_NUMBER}",
    )
    working = show.Stack(
        f"V has {size} members, and each factor is P(w | h) = (C(h, w) + k)/(C(h) + k|V|).",
        *_factors(explanation),
    )
    judge = partial(workbench.diagnose_sentence, model=model, sentence=test)
    return Question(statement, answer, working, judge)


def perplexity(draw: Draw) -> Question | None:
    """The perplexity of one sentence, which comes out as a whole number."""
    test = plain_corpus(draw, 4)[1]
    bigrams = bigrams_of(test)
    inverses = [draw.one((4, 6, 8, 10, 12, 20))] * len(bigrams)
    # Moving a prime from one factor to another leaves the geometric mean as it was.
    for _ in range(8):
        prime, (i, j) = draw.one((2, 2, 3, 5)), draw.some(range(len(bigrams)), 2)
        if inverses[i] % prime == 0 and inverses[i] > prime and inverses[j] * prime <= 100:
            inverses[i], inverses[j] = inverses[i] // prime, inverses[j] * prime
    if len(test) < 3 or len(set(test)) < len(test) or len(set(inverses)) < 3:
        return None
    table = {bigram: Fraction(1, n) for bigram, n in zip(bigrams, inverses, strict=True)}
    model = lm.NgramModel.from_probabilities(table, exact=True)
    answer, size, inverse = round(model.explain(test).perplexity, 9), len(bigrams), prod(inverses)
    slips = {
        f"{END} is neither scored nor counted": prod(inverses[:-1]) ** (1 / (size - 1)),
        "the inverse probabilities are averaged by adding": Fraction(sum(inverses), size),
    }
    if not stands_out(answer, *slips.values()):
        return None
    statement = show.Stack(
        f"A bigram model gives these probabilities. {PADDING} The number of tokens N counts the "
        f"words and {END}, but not {START}.",
        show.Table(
            ["h", "w", "P(w | h)"], [[*b, p] for b, p in table.items()], caption="Probabilities"
        ),
        f"What is the model's perplexity on the sentence {quoted(test)}? Give a number, to three "
        "significant digits if it is not whole.",
    )
    working = show.Stack(
        f"The sentence has probability {' × '.join(map(str, table.values()))} = 1/{inverse}, and "
        f"N = {size}. Perplexity is the Nth root of the inverse of that probability, and "
        f"{inverse} = {' × '.join([show.number(answer)] * size)}."
    )
    judge = partial(workbench.diagnose_perplexity, model=model, sentences=[test])
    return Question(statement, answer, working, judge, slips)


def train(corpus: list[list[str]], smoothing: lm.Smoothing) -> lm.NgramModel:
    """An exact bigram model."""
    return lm.NgramModel.train(corpus, 2, smoothing, exact=True)


def bigrams_of(*sentences: list[str]) -> list[tuple[str, str]]:
    """Every bigram token of the padded sentences: enough to turn most draws down untrained."""
    return [pair for words in sentences for pair in pairwise([START, *words, END])]


def _unseen(corpus: list[list[str]], test: list[str]) -> bool:
    return not set(bigrams_of(test)) <= set(bigrams_of(*corpus))


def _factors(explanation: lm.Explanation) -> tuple[show.Table, str]:
    rows = [[f.label, show.Cell(f.prob, f.working)] for f in explanation.factors]
    product = " × ".join(str(factor.prob) for factor in explanation.factors)
    table = show.Table(["factor", "value"], rows, caption="The factors")
    return table, f"The sentence's probability is {product}."
