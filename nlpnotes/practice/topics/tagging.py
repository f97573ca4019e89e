"""Problems on hidden Markov models: Viterbi decoding and the forward algorithm."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from math import prod

from nlpnotes import show, workbench
from nlpnotes.core.symbols import END, START
from nlpnotes.practice.draw import Draw
from nlpnotes.practice.topics import AS_NUMBER, Question, quoted, stands_out
from nlpnotes.practice.topics.sentences import TAG_NAMES, legend
from nlpnotes.sequence import HMM, Trellis

_OTHERS = "other words"

# Each word can take two tags, and the first is the one that it has here.
_AMBIGUOUS = (
    "bears/NV hunt/VN fish/NV",
    "dogs/NV chase/VN ducks/NV",
    "cooks/NV taste/VN dishes/NV",
    "nurses/NV dress/VN wounds/NV",
    "guards/NV watch/VN ships/NV",
    "stock/NV prices/NV rise/VN",
    "train/NV fares/NV increase/VN",
    "fruit/NV flies/NV swarm/VN",
    "book/VN train/NV seats/NV",
    "judges/NV fine/VA banks/NV",
    "light/AN rain/NV falls/VN",
    "cold/AN winds/NV blow/VN",
    "clean/VA wet/AV floors/NV",
    "plants/NV need/VN light/NA",
)


def viterbi(draw: Draw, beat_greedy: bool = False) -> Question | None:
    """The best path through three ambiguous words, which is their natural reading."""
    model, words = _model(draw, ends=not beat_greedy and draw.whole(1, 3) == 1)
    trellis, greedy = model.viterbi(words), model.greedy(words)
    if beat_greedy and (greedy.path == trellis.path or _has_tie(greedy)):
        return None
    mistaken = [model.likelihood(words), *[greedy.probability] * beat_greedy]
    if _has_tie(trellis) or not stands_out(trellis.probability, *mistaken):
        return None
    task = f"Find the most probable tags for {quoted(words)} with the Viterbi algorithm."
    contrast = None
    if beat_greedy:
        task = (
            f"Tag {quoted(words)} greedily: from left to right, fix the tag with the largest "
            "transition × emission. Then find better tags with the Viterbi algorithm."
        )
        contrast = _greedy_choices(greedy)
    statement = show.Stack(
        _tables(model, words),
        f"{task} What is the joint probability of the words and Viterbi's tags? {AS_NUMBER}",
    )
    working = show.Stack(
        contrast,
        "Each candidate is the previous cell × transition × emission. A cell keeps the largest, "
        "and the path is read backwards from the best ending.",
        trellis.working(),
    )
    judge = partial(workbench.diagnose_trellis, trellis=trellis)
    return Question(statement, trellis.probability, working, judge)


def viterbi_beats_greedy(draw: Draw) -> Question | None:
    """A Viterbi problem on which greedy decoding takes a worse path."""
    return viterbi(draw, beat_greedy=True)


def forward(draw: Draw) -> Question | None:
    """The likelihood of three ambiguous words."""
    model, words = _model(draw, ends=draw.whole(1, 3) == 1)
    trellis = model.forward(words)
    if not stands_out(trellis.probability, model.viterbi(words).probability):
        return None
    statement = show.Stack(
        _tables(model, words),
        f"Use the forward algorithm to find the probability of {quoted(words)}, summed over all "
        f"tag sequences. {AS_NUMBER}",
    )
    working = show.Stack(
        "Each candidate is the previous cell × transition × emission, and a cell is their sum.",
        trellis.working(),
    )
    judge = partial(workbench.diagnose_trellis, trellis=trellis)
    return Question(statement, trellis.probability, working, judge)


def _model(draw: Draw, ends: bool) -> tuple[HMM, list[str]]:
    """A model in whole tenths, and a sentence whose natural reading no other path beats."""
    options = dict(token.split("/") for token in draw.one(_AMBIGUOUS).split())
    words, reading = list(options), [option[0] for option in options.values()]
    tags = [tag for tag in TAG_NAMES if tag in "".join(options.values())]

    def score(path: Sequence[str]) -> int:
        steps = zip([START, *path], path, words, strict=False)
        return prod(moves[i][j] * emits[j][w] for i, j, w in steps) * moves[path[-1]].get(END, 1)

    while True:
        moves = {START: draw.tenths(tags)} | {i: draw.tenths(tags + [END] * ends) for i in tags}
        emits = {j: draw.tenths([*(w for w in words if j in options[w]), _OTHERS]) for j in tags}
        if all(score(path) <= score(reading) for path in product(*options.values())):
            break

    def scaled(row: dict[str, int], names: list[str]) -> dict[str, Fraction]:
        return {name: Fraction(row.get(name, 0), 10) for name in names}

    end = {i: Fraction(moves[i][END], 10) for i in tags} if ends else None
    transitions = {i: scaled(moves[i], tags) for i in tags}
    emissions = {j: scaled(emits[j], words) for j in tags}
    return HMM(scaled(moves[START], tags), transitions, emissions, end, exact=True), words


def _greedy_choices(greedy: Trellis) -> show.Table:
    def cell(t: int, tag: str) -> show.Cell:
        if not (candidates := greedy.candidates(t, tag)):
            return show.Cell(0)
        factors = candidates[0].factors[-2:]
        mark: show.Mark = "good" if tag == greedy.path[t - 1] else None
        return show.Cell(factors[0] * factors[1], " × ".join(map(show.number, factors)), mark)

    tags = greedy.model.states
    return show.Table(
        ["word", *tags],
        [[word, *(cell(t, tag) for tag in tags)] for t, word in enumerate(greedy.words, 1)],
        caption=f"Greedy decoding takes {' '.join(greedy.path)}, with probability "
        + show.number(greedy.probability, 6),
        formats=2,
    )


def _has_tie(trellis: Trellis) -> bool:
    for t in range(1, len(trellis.words) + 1):
        scores = [score for tag in trellis.model.states if (score := trellis.score(t, tag))]
        tied_within = any(len(trellis.backpointers(t, tag)) > 1 for tag in trellis.model.states)
        if tied_within or len(set(scores)) < len(scores):
            return True
    return bool(trellis.ties)


def _tables(model: HMM, words: list[str]) -> show.Stack:
    tags, end = list(model.states), model.end
    moves = [[START, *model.start.values(), *([0] if end else [])]]
    for tag, row in model.transitions.items():
        moves.append([tag, *row.values(), *([end[tag]] if end else [])])
    emitted = [
        [tag, *(row[word] for word in words), 1 - sum(row.values())]
        for tag, row in model.emissions.items()
    ]
    ending = f"ends with a transition to {END}" if end else "has no end transition"
    return show.Stack(
        f"This hidden Markov model has the tags {legend(tags)}. A path starts at {START} and "
        f"{ending}.",
        show.Table(
            ["from", *tags, *([END] if end else [])],
            moves,
            caption="Transitions: P(column | row)",
            formats=2,
        ),
        show.Table(
            ["tag", *words, _OTHERS],
            emitted,
            caption="Emissions: P(word | tag)",
            formats=2,
        ),
    )
