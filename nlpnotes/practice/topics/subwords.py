"""A problem on byte-pair encoding."""

from nlpnotes import show, subword
from nlpnotes.practice.draw import Draw
from nlpnotes.practice.topics import Question

MERGES = 4
END = "_"

# The words of a family overlap in several ways, so that pairs seldom tie.
FAMILIES = (
    "rain train rail trail tail air rains trains stair star strain",
    "eat heat seat sea tea team seam steam eats seats meat",
    "low slow lows flow owl fowl lower flower owls flows slower",
    "ring sing sting string rings sings sin tin tins grin grins",
    "art cart card car cars carts scar star start tar arts",
    "old cold sold gold golden olden den dens scold colder older",
    "hand and sand band bands hands ban stand tan ant ants",
    "ear hear heart earn near earth ears hears year years earns",
)


def bpe(draw: Draw) -> Question | None:
    """Learn four merges from five words, and split a sixth."""
    *words, new = draw.some(draw.one(FAMILIES).split(), 6)
    counts = dict(zip(words, draw.some(range(1, 10), 5), strict=True))
    model = subword.BPE.train(counts, MERGES, end=END)
    trace, pieces = model.trace(), model.encode(new)
    if any(len(step.tied) > 1 for step in trace):
        return None
    if not set(new) <= set("".join(words)) or not 2 <= len(pieces) < len(new):
        return None

    def split(table: dict[str, int], merges: int = MERGES, end: str | None = END) -> list[str]:
        return subword.BPE.train(table, merges, end=end).encode(new)

    slips = {
        "each word is counted once, whatever its count": split(dict.fromkeys(words, 1)),
        "the end marker is left out": split(counts, end=None),
        "training stops one merge early": split(counts, MERGES - 1),
        "training goes on for one merge too many": split(counts, MERGES + 1),
    }
    statement = show.Stack(
        f"Train byte-pair encoding on these words for {MERGES} merges. Each word starts as its "
        f"letters followed by the end marker {END}, which is a symbol of its own and can be "
        "merged. Each merge joins the commonest pair of neighbours; there are no ties.",
        show.Table(["word", *counts], [["count", *counts.values()]], caption="Training words"),
        f"Apply the merges, in the order learned, to the new word “{new}”. Give its pieces, "
        f"with spaces between them and with the end marker, in the form: ab c d{END}",
    )
    working = show.Stack(_training(trace), _encoding(model, new))
    return Question(statement, pieces, working, slips=slips)


def _training(trace: subword.MergeTrace) -> show.Table:
    rows = []
    for n, step in enumerate(trace, 1):
        terms = [
            str(trace.words[word])
            for word, after in step.changed.items()
            for _ in range(len(step.before[word]) - len(after))
        ]
        rivals = {pair: count for pair, count in step.scores.items() if pair != step.pair}
        rival = subword.best_pairs(rivals)[0]
        rows.append(
            [
                n,
                step.pair,
                show.Cell(step.score, " + ".join(terms)),
                f"{' '.join(rival)} ({rivals[rival]})",
            ]
        )
    columns = ["merge", "pair", "count", "a runner-up"]
    return show.Table(columns, rows, caption="Training: the pairs are counted afresh each time")


def _encoding(model: subword.BPE, new: str) -> show.Table:
    trace = subword.replay([*model.words, new], model.merges, end=END)
    return show.Table(
        ["word", *(f"after merge {n}" for n in range(1, len(trace) + 1))],
        [[word, *(step.after[word] for step in trace)] for word in trace.words],
        caption=f"The words after each merge; “{new}” is split with them, but is never counted",
    )
