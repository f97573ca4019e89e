"""Byte-pair encoding: merges learned from word counts or given, and words split by them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from nlpnotes import show, subword
from nlpnotes.core import join, say
from nlpnotes.core.checks import as_count
from nlpnotes.core.numerals import numerals
from nlpnotes.corpora.pairs import parse_counts
from nlpnotes.kinds.base import Field, Kind, Topic, flag, items, menu, whole
from nlpnotes.kinds.bpe import merges
from nlpnotes.kinds.diagnosis import Diagnosis, Slip
from nlpnotes.kinds.draw import Draw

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
WORD_FIELDS = {
    "words": Field(say("word counts"), parse_counts),
    "text": Field(say("running text"), lambda text: dict(Counter(text.split()))),
    "encode": Field(say("words to split"), items),
}


def answers_of(model: Any, trace: Any, words: list[str], pieces: Any) -> dict[str, Any]:
    """What BPE and WordPiece can both be asked; `pieces` splits a word."""
    found = {"merges": model.merges, "pieces": [p for word in words for p in model.encode(word)]}
    found |= {"vocabulary": model.vocabulary, "pieces of the sentence": found["pieces"]}
    found |= {f"pieces of {word}": pieces(word) for word in words}
    for i, step in enumerate(trace, 1):
        found |= {f"merge {i}": step.pair, f"score {i}": step.score}
        found[f"merge {i} is a top pair"] = step.pair in step.tied
        found[f"new piece {i}"] = model.vocabulary[i - 1 - len(model.merges)]
        found |= {f"score of {a} {b} at {i}": score for (a, b), score in step.scores.items()}
        for name, spelt in ("words after", step.after), ("changed by", step.changed):
            found[f"{name} {i}"] = [f"{' '.join(spelt[w])}({trace.words[w]})" for w in spelt]
    return found


def pieces_table(model: Any, words: list[str] | None) -> show.Table | None:
    """Each word beside its pieces."""
    rows = [[word, model.encode(word)] for word in words or ()]
    return (
        show.Table([say("word"), say("pieces")], rows, caption=say("New words")) if rows else None
    )


def _draw(draw: Draw, solve: type[Kind]) -> tuple[Kind, str] | None:
    """Learn four merges from five words, and split a sixth."""
    *words, new = draw.some(draw.one(FAMILIES).split(), 6)
    counts = dict(zip(words, draw.some(range(1, 10), 5), strict=True))
    solved = solve(words=counts, merges=4, end="_", encode=[new])
    tied = any(len(step.tied) > 1 for step in solved.result.trace())
    fair = set(new) <= set("".join(words)) and 2 <= len(solved["pieces"]) < len(new)
    return (solved, "pieces") if fair and not tied else None


class Bpe(Kind):
    fields = {
        **WORD_FIELDS,
        "merges": Field(
            say("merges: how many, or which"),
            lambda text: as_count(text) if numerals(text) else merges.parse(text),
            "10",
        ),
        "end": Field(say("end marker, or none"), default="</w>"),
        "joined": flag(say("the marker is joined to the last letter")),
        "ties": menu(say("ties"), *subword.TIES),
        "byte_level": flag(say("symbols are bytes")),
        "min_count": whole(say("least count of a merged pair")),
    }
    topics = (Topic("bpe", say("Byte-pair encoding"), 3, _draw),)

    def build(self) -> subword.BPE | subword.MergeTrace:
        g, words = self.given, self.need("words", "text")
        options = {
            name: g[name] for name in ("joined", "ties", "byte_level", "min_count") if g[name]
        }
        make: Any = subword.BPE.train if isinstance(g["merges"], int) else subword.replay
        return make(
            words, g["merges"], end="" if g["end"].lower() == "none" else g["end"], **options
        )

    @property
    def _model(self) -> subword.BPE:
        if isinstance(run := self.result, subword.BPE):
            return run
        return subword.BPE.from_merges([step.pair for step in run], **asdict(run.conventions))

    def inputs(self) -> object:
        given = len(self._model.merges) if self._model is self.result else self._model.merges
        return list(self.result.words.items()), given, self.result.conventions  # order settles ties

    def compute(self) -> dict[str, Any]:
        model, words = self._model, self.given["encode"] or []
        trace = model.trace() if model is self.result else self.result
        return answers_of(
            model, trace, words, lambda w: model.encode(w, "[UNK]" if model.words else None)
        )

    def slips(self, name: str) -> Iterator[Slip]:
        model, words, n = self._model, self.given["encode"], len(self._model.merges)
        if name != "pieces" or not model.words:
            return

        def split(counts: Mapping[str, int], n: int, rules: subword.Conventions) -> list[str]:
            return subword.BPE.train(counts, max(n, 0), **asdict(rules)).encode_all(words or [])

        for slip, counts, rules in merges.alternatives(model):
            if len(slip.ids) == 1:
                yield slip.giving(split(counts, n, rules))
        yield Slip(
            "early", "You stop one merge early.", split(model.words, n - 1, model.conventions)
        )
        yield Slip(
            "late", "You make one merge too many.", split(model.words, n + 1, model.conventions)
        )
        bare = [p for piece in self["pieces"] if (p := piece.removesuffix(model.conventions.end))]
        yield Slip("marker-dropped", "The end marker is dropped from the last piece.", bare)

    def check(self, name: str, answer: object) -> Diagnosis:
        return (
            merges.judge(answer, self._model) if name == "merges" else super().check(name, answer)
        )

    def working(self, name: str = "") -> show.Shown:
        return show.Stack(self.result, pieces_table(self._model, self.given["encode"]))

    def statement(self, name: str) -> show.View:
        model, rules = self._model, self._model.conventions
        if name != "pieces" or rules != subword.Conventions(rules.end or "_") or not model.words:
            return super().statement(name)
        task = say(
            "Train byte-pair encoding on these words for {n} merges. Each word starts as its "
            "letters followed by the end marker {end}, which is a symbol of its own and can be "
            "merged. Each merge joins the commonest pair of neighbours.",
            n=len(model.merges),
            end=rules.end,
        )
        tied = any(len(step.tied) > 1 for step in model.trace())
        ties = say("A tie goes to the pair met first.") if tied else say("There are no ties.")
        question = say(
            "Apply the merges, in the order learned, to the new word “{word}”. Give its pieces, "
            "with spaces between them and with the end marker, in the form: ab c d{end}",
            word=" ".join(self.given["encode"]),
            end=rules.end,
        )
        row = [say("count"), *model.words.values()]
        table = show.Table([say("word"), *model.words], [row], caption=say("Training words"))
        return show.Stack(join([task, ties]), table, question)


KIND = Bpe
