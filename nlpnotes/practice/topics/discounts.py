"""Problems on absolute discounting and Kneser–Ney smoothing."""

from functools import partial
from itertools import pairwise

from nlpnotes import lm, show, workbench
from nlpnotes.core.exact import exact
from nlpnotes.core.symbols import END, START
from nlpnotes.lm.conventions import FreedMass
from nlpnotes.practice.draw import Draw
from nlpnotes.practice.topics import AS_NUMBER, Question, is_tidy, stands_out
from nlpnotes.practice.topics.ngrams import PADDING, VOCABULARY, bigrams_of, train
from nlpnotes.practice.topics.sentences import listed, plain_corpus

_SHARING: dict[FreedMass, str] = {
    "equal": "equally among the words of V that were never seen after that history",
    "backoff": "among the words of V that were never seen after that history, in proportion to "
    "their unigram probabilities (back-off)",
    "interpolate": "among all the words of V, seen or not, in proportion to their unigram "
    "probabilities (interpolation)",
}


def discounting(draw: Draw) -> Question | None:
    """An unseen bigram's probability, with the freed mass shared in one of three ways."""
    d, way = draw.one((0.25, 0.5, 0.75)), draw.one(list(_SHARING))
    corpus, test = plain_corpus(draw, 5)
    history, word = draw.one(list(pairwise(test)))
    if (history, word) in bigrams_of(*corpus) or not _is_varied(corpus, history):
        return None
    model = train(corpus, lm.AbsoluteDiscount(d, way))
    factor = model.factor(word, [history])
    answer, term = exact(factor.prob), factor.terms[-1]
    if not is_tidy(answer, 200):
        return None
    freed = exact(d) * term.followers / term.total
    slips = {
        "one word is given all the freed mass": freed,
        "the freed mass is d/C(h), however many words follow h": answer / term.followers,
    }
    rivals = [model.with_smoothing(lm.AbsoluteDiscount(d, w)) for w in _SHARING if w != way]
    if not stands_out(answer, *slips.values(), *(m.prob(word, [history]) for m in rivals)):
        return None
    unigrams = f" Unigram probabilities are relative frequencies that count {END} but not {START}."
    statement = show.Stack(
        f"Estimate a bigram model from this corpus with absolute discounting: take d = {d} from "
        f"each seen bigram's count, and share what this frees {_SHARING[way]}. {PADDING} "
        f"{VOCABULARY}{unigrams * (way != 'equal')}",
        listed(corpus),
        f"What is P({word} | {history})? {AS_NUMBER}",
    )
    counts = {w: model.count([w]) for w in model.vocabulary}
    takers = [w for w in counts if way == "interpolate" or not model.count([history, w])]
    total = sum(counts[w] for w in takers)
    among = "all of V" if way == "interpolate" else ", ".join(takers)
    share = f"1/{len(takers)}" if way == "equal" else f"{counts[word]}/{total}"
    counted = f" These occur {total} times in all, of which “{word}” accounts for {counts[word]}."
    working = show.Stack(
        _followers(model, history),
        f"The discount frees {term.followers} × {d}/{term.total} = {freed}, to be shared among "
        f"{among}.{counted * (way != 'equal')} The bigram “{history} {word}” was never seen, so "
        f"P({word} | {history}) is only its share: {freed} × {share}.",
    )
    judge = partial(workbench.diagnose_probability, model=model, word=word, history=[history])
    return Question(statement, answer, working, judge, slips)


def kneser_ney(draw: Draw) -> Question | None:
    """An interpolated Kneser–Ney probability that continuation counts really change."""
    d = draw.one((0.5, 0.75))
    corpus, test = plain_corpus(draw, 5)
    history, word = draw.one(list(pairwise([*test, END])))
    if not _is_varied(corpus, history):
        return None
    model = train(corpus, lm.KneserNey(d))
    factor = model.factor(word, [history])
    answer, term = exact(factor.prob), factor.terms[-1]
    if not is_tidy(answer, 200):
        return None
    bigrams = model.ngram_counts()
    before = [h for h, w in bigrams if w == word]
    weight, lower = exact(term.weight), exact(term.lower)
    kept, tokens = answer - weight * lower, sum(bigrams.values())
    slips = {
        "the lower order counts occurrences instead of different preceding words": (
            kept + weight * model.count([word]) / tokens
        ),
        "the continuation count is divided by the bigram tokens instead of the bigram types": (
            kept + weight * len(before) / tokens
        ),
        "the weight is d/C(h), however many words follow h": kept + weight * lower / term.followers,
    }
    if kept:
        slips["a seen bigram is given no share of the freed mass"] = kept
    if not stands_out(answer, *slips.values()):
        return None
    statement = show.Stack(
        f"Estimate an interpolated Kneser–Ney bigram model from this corpus, with d = {d}. "
        f"{PADDING} Bigrams with {START} or {END} count like any other, and the continuation "
        "probability is not smoothed.",
        listed(corpus),
        f"What is P({word} | {history})? {AS_NUMBER}",
    )
    steps = {
        "discounted estimate": (kept, f"max({term.count} − {d}, 0)/{term.total}"),
        f"weight b({history})": (weight, f"{term.followers} × {d}/{term.total}"),
        f"continuation probability of {word}": (lower, f"{len(before)}/{len(bigrams)}"),
        factor.label: (answer, f"{kept} + {weight} × {lower}"),
    }
    working = show.Stack(
        _followers(model, history),
        f"The corpus has {len(bigrams)} different bigrams. Those that end in “{word}” are: "
        + ", ".join(f"{h} {word}" for h in before)
        + ".",
        show.Table(
            ["step", "value"],
            [[name, show.Cell(*cell)] for name, cell in steps.items()],
            caption="Discount, then interpolate",
        ),
    )
    judge = partial(workbench.diagnose_probability, model=model, word=word, history=[history])
    return Question(statement, answer, working, judge, slips)


def _is_varied(corpus: list[list[str]], history: str) -> bool:
    """Whether the history's followers number more than one, and fewer than its occurrences."""
    after = [word for first, word in bigrams_of(*corpus) if first == history]
    return 1 < len(set(after)) < len(after)


def _followers(model: lm.NgramModel, history: str) -> show.Table:
    seen = {w: count for (h, w), count in model.ngram_counts().items() if h == history}
    return show.Table(
        ["word", *seen, "total"],
        [["count", *seen.values(), sum(seen.values())]],
        caption=f"What follows “{history}”",
    )
