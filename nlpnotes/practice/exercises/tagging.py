"""Exercises on the baseline taggers, deleted interpolation and the CRF."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise, product

import numpy as np

from nlpnotes import textbook
from nlpnotes.core.messages import say
from nlpnotes.practice.comparison import Case, Function, compare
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

    def ties_differently(result: dict[str, str], case: Case) -> bool:
        counts, right = Counter(pairs(case[0])), textbook.commonest_tags(case[0])
        same = (counts[word, result[word]] == counts[word, right[word]] for word in right)
        return result.keys() == right.keys() and all(same)

    slips: dict[str, Function] = {
        say("each word keeps the last tag it was seen with"): lambda t: dict(pairs(t)),
        say("each word keeps the first tag it was seen with"): lambda t: dict(pairs(t)[::-1]),
    }
    return compare(answer, textbook.commonest_tags, cases, slips, accept=ties_differently)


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


def _slipped_lambdas(tags: str, deleted: int = 1, by_type: bool = False) -> list[float]:
    pairs = Counter(pairwise(tags))
    before, after, votes = Counter(tags[:-1]), Counter(tags[1:]), [0, 0]
    for (i, j), count in pairs.items():
        unigram = (after[j] - deleted) / max(pairs.total() - deleted, 1)
        bigram = (count - deleted) / max(before[i] - deleted, 1)
        votes[bigram > unigram] += 1 if by_type else count
    return [vote / sum(votes) for vote in votes]


@exercise("deleted-interpolation")
def deleted_interpolation(answer: object) -> Diagnosis:
    cases = [(tags,) for tags in ("DNV", "DNDNDN", "DNVDNVDANV", "NNNVNNDNVDNN", "DANVDNVPDNVN")]
    right, slipped = textbook.deleted_interpolation, _slipped_lambdas
    slips: dict[str, Function] = {
        say("the occurrence is not deleted from the counts"): partial(slipped, deleted=0),
        say("each different pair votes once, not once for each occurrence"): partial(
            slipped, by_type=True
        ),
        say("the two weights are returned in the wrong order"): lambda tags: right(tags)[::-1],
    }
    return compare(answer, right, cases, slips)
