"""Exercises on the baseline taggers, deleted interpolation and the CRF."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from nlpnotes import textbook
from nlpnotes.corpora import parse_tagged
from nlpnotes.kinds.diagnosis import Diagnosis, Slip
from nlpnotes.practice.comparison import Case, compare
from nlpnotes.practice.exercises import by_hand, exercise

Sentence = list[tuple[str, str]]

by_hand(
    "word-pair-by-hand",
    "word-pair",
    "probability",
    tagged="dogs/N watch/V birds/N\ndogs/N watch/V dogs/N\nwatch/V dogs/N watch/V\n"
    "watch/N dogs/N bark/V\ndogs/N watch/N\nwatch/N stops/V\nwatch/V birds/N\nwatch/V dogs/N",
    sentence="watch/N dogs/N watch/V",
)
by_hand(
    "crf-by-hand",
    "crf",
    "probability",
    weights="they fish\nN 2 1\nV 0 1",
    moves="N V\nN 0 1\nV 0 -1",
    sentence="they fish",
    tags="N V",
)


@exercise("commonest-tags")
def commonest_tags(answer: object) -> Diagnosis:
    cases = [
        (parse_tagged("\n".join(lines)),)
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

    slips = [
        Slip("last", "Each word keeps the last tag it was seen with.", lambda t: dict(pairs(t))),
        Slip(
            "first",
            "Each word keeps the first tag it was seen with.",
            lambda t: dict(pairs(t)[::-1]),
        ),
    ]
    return compare(answer, textbook.commonest_tags, cases, slips, accept=ties_differently)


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
    slips = [
        Slip(
            "undeleted",
            "The occurrence is not deleted from the counts.",
            partial(slipped, deleted=0),
        ),
        Slip(
            "by-type",
            "Each different pair votes once, not once for each occurrence.",
            partial(slipped, by_type=True),
        ),
        Slip(
            "backwards",
            "The two weights are returned in the wrong order.",
            lambda tags: right(tags)[::-1],
        ),
    ]
    return compare(answer, right, cases, slips)
