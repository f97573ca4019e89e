"""Exercises on the baseline taggers, deleted interpolation and the CRF."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise, product

import numpy as np

from nlpnotes.practice.comparison import Function, compare
from nlpnotes.practice.exercises import exercise
from nlpnotes.sequence import UnigramTagger, WordPairTagger
from nlpnotes.sequence.taggers.crf_training import loss_and_gradient
from nlpnotes.workbench import Diagnosis, diagnose

Sentence = list[tuple[str, str]]


def _corpus(*lines: str) -> list[Sentence]:
    return [[(t.split("/")[0], t.split("/")[1]) for t in line.split()] for line in lines]


@exercise("word-pair-by-hand")
def word_pair_by_hand(answer: object) -> Diagnosis:
    tagged = _corpus(
        "dogs/N watch/V birds/N",
        "dogs/N watch/V dogs/N",
        "watch/V dogs/N watch/V",
        "watch/N dogs/N bark/V",
        "dogs/N watch/N",
        "watch/N stops/V",
        "watch/V birds/N",
        "watch/V dogs/N",
    )
    pairs, single = WordPairTagger.train(tagged), UnigramTagger.train(tagged)
    first = pairs.prob("N", "watch")
    rest = pairs.prob("N", "dogs", "watch") * pairs.prob("V", "watch", "dogs")
    alone = single.prob("N", "watch") * single.prob("V", "watch")
    slips = {
        "the previous word is ignored, as in the unigram tagger": alone,
        "the first word's factor is left out": rest,
        "the first word is not paired with <s>": single.prob("N", "watch") * rest,
    }
    return diagnose(answer, first * rest, slips)


def _commonest_tags(tagged: Sequence[Sentence]) -> dict[str, str]:
    tagger = UnigramTagger.train(tagged)
    counts = {word: tagger.counts(word) for sentence in tagged for word, _ in sentence}
    return {word: max(sorted(row), key=row.__getitem__) for word, row in counts.items()}


@exercise("commonest-tags")
def commonest_tags(answer: object) -> Diagnosis:
    cases = [
        (_corpus(*lines),)
        for lines in (
            ["fish/N swim/V"],
            ["fish/N fish/V fish/V"],
            ["fish/V", "fish/V", "fish/N"],
            ["fish/V fish/N"],
            ["can/N can/V", "they/P can/V fish/V", "fish/N swim/V"],
        )
    ]

    def pairs(tagged: Sequence[Sentence]) -> Sentence:
        return [pair for sentence in tagged for pair in sentence]

    return compare(
        answer,
        _commonest_tags,
        cases,
        {
            "each word keeps the last tag it was seen with": lambda t: dict(pairs(t)),
            "each word keeps the first tag it was seen with": lambda t: dict(pairs(t)[::-1]),
            "a tie goes to the tag seen first, not the first in the alphabet": lambda t: dict(
                pair for pair, _ in Counter(pairs(t)).most_common()[::-1]
            ),
        },
    )


@exercise("crf-by-hand")
def crf_by_hand(answer: object) -> Diagnosis:
    scores = np.array([[2.0, 0.0], [1.0, 1.0]])  # they, fish × N, V
    moves = np.array([[0.0, 1.0, 0.0], [0.0, -1.0, 0.0], [0.0, 0.0, 0.0]])

    def probability(moves: np.ndarray) -> float:
        return math.exp(-loss_and_gradient(scores, moves, np.array([0, 1]), np.array([2]))[0])

    totals = [scores[0, i] + moves[i, j] + scores[1, j] for i, j in product(range(2), repeat=2)]
    first, second = np.exp(scores[0]), np.exp(moves[0, :2] + scores[1])
    slips = {
        "the scores are divided by their sum without taking exp": totals[1] / sum(totals),
        "exp(score) is not divided by Z": math.exp(totals[1]),
        "the weights of tag pairs are left out": probability(0 * moves),
        "each word is normalised alone, not the whole sentence": (
            first[0] / first.sum() * second[1] / second.sum()
        ),
    }
    return diagnose(answer, probability(moves), slips)


def _lambdas(tags: str, deleted: int = 1, by_type: bool = False) -> list[Fraction]:
    pairs = Counter(pairwise(tags))
    before, after, votes = Counter(tags[:-1]), Counter(tags[1:]), [0, 0]
    for (i, j), count in pairs.items():
        unigram = Fraction(after[j] - deleted, max(pairs.total() - deleted, 1))
        bigram = Fraction(count - deleted, max(before[i] - deleted, 1))
        votes[bigram > unigram] += 1 if by_type else count
    return [Fraction(vote, sum(votes)) for vote in votes]


@exercise("deleted-interpolation")
def deleted_interpolation(answer: object) -> Diagnosis:
    cases = [(tags,) for tags in ("DNV", "DNDNDN", "DNVDNVDANV", "NNNVNNDNVDNN", "DANVDNVPDNVN")]
    slips: dict[str, Function] = {
        "the occurrence is not deleted from the counts": partial(_lambdas, deleted=0),
        "each different pair votes once, not once for each occurrence": partial(
            _lambdas, by_type=True
        ),
        "the two weights are returned in the wrong order": lambda tags: _lambdas(tags)[::-1],
    }
    return compare(answer, _lambdas, cases, slips)
