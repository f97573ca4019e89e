"""A problem on estimating a hidden Markov model from tagged sentences."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import prod

from nlpnotes import show
from nlpnotes.core.exact import exact
from nlpnotes.core.symbols import END, START
from nlpnotes.practice.draw import Draw
from nlpnotes.practice.topics import AS_NUMBER, Question, is_tidy, quoted, stands_out
from nlpnotes.practice.topics.sentences import (
    Tagged,
    corpus_and_test,
    legend,
    listed,
    untagged,
)
from nlpnotes.sequence import HMM


def hmm_estimation(draw: Draw) -> Question | None:
    """The joint probability of a tagged sentence, with the model counted from four others."""
    corpus, test = corpus_and_test(draw, 4)
    words, tags = untagged(test), [tag for _, tag in test]
    model = HMM.train(corpus, end=True, exact=True)
    paths = model.explain(words, tags)
    answer, factors = exact(paths[0].score), paths[0].factors
    if len(words) != 3 or not is_tidy(answer, 1000):
        return None
    seen = Counter(word for sentence in corpus for word, _ in sentence)
    pairs = Counter(token for sentence in corpus for token in sentence)
    reversed_emissions = prod(Fraction(pairs[token], seen[token[0]]) for token in test)
    slips = {
        "the factor for the end is left out": answer / factors[-1],
        "the factor for the start is left out": answer / factors[0],
        "an emission is taken as P(tag | word)": prod(factors[::2]) * reversed_emissions,
        "the transitions are counted without the end, which is then not scored": (
            HMM.train(corpus, exact=True).explain(words, tags)[0].score
        ),
    }
    if not stands_out(answer, *slips.values()):
        return None
    statement = show.Stack(
        "Estimate a first-order hidden Markov model from this corpus by relative frequency, with "
        f"no smoothing. Each tag sequence starts at {START} and ends with a transition to {END}; "
        f"neither emits a word. The tags are {legend(list(model.states))}.",
        listed(map(_slashed, corpus)),
        f"What is the joint probability of the words and tags {quoted(_slashed(test))}? "
        + AS_NUMBER,
    )
    working = show.Stack(
        "Each transition and emission is its count, divided by the count of the tag it comes from.",
        _estimates(corpus, test),
        f"The joint probability is {' × '.join(map(show.fraction, factors))}.",
    )
    return Question(statement, answer, working, slips=slips)


def _slashed(sentence: Tagged) -> list[str]:
    return [f"{word}/{tag}" for word, tag in sentence]


def _estimates(corpus: list[Tagged], test: Tagged) -> show.Table:
    def events(sentence: Tagged) -> list[tuple[str, str, str]]:
        found = []
        for (_, before), (word, tag) in pairwise([("", START), *sentence, ("", END)]):
            found += [("transition", before, tag), ("emission", tag, word)]
        return found[:-1]

    counts = Counter(event for sentence in corpus for event in events(sentence))
    rows = []
    for kind, given, outcome in events(test):
        count = counts[kind, given, outcome]
        total = sum(n for event, n in counts.items() if event[:2] == (kind, given))
        cell = show.Cell(Fraction(count, total), f"{count}/{total}")
        rows.append([f"P({outcome} | {given})", kind, cell])
    return show.Table(["factor", "kind", "estimate"], rows, caption="The estimates needed")
