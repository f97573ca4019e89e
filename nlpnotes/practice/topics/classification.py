"""Problems on naive Bayes and on the scores of a confusion matrix."""

from functools import partial

from nlpnotes import classify, show, workbench
from nlpnotes.core.exact import exact
from nlpnotes.practice.draw import Draw
from nlpnotes.practice.topics import AS_NUMBER, Question, is_tidy, quoted, stands_out

# Each class's documents, and then documents to classify.
_TASKS = (
    {
        "positive": "great film, great fun, very funny film, great cast great plot, good fun, "
        "very good plot, fun fun fun, not dull",
        "negative": "dull film, very dull plot, not funny, not good, dull cast dull plot, "
        "very bad film, bad plot, not great",
        "new": "great plot twist, very very dull, good film, not bad, great cast dull plot, "
        "not very funny, good good fun, very great film, dull dull film",
    },
    {
        "spam": "win money now, free money, free prize, claim free prize now, win win win, "
        "call now, claim money today, free lunch",
        "ham": "lunch today, meeting today, call me, call me today, team meeting now, "
        "team lunch, meeting room free, lunch money",
        "new": "free lunch today, call me now, claim prize money, team meeting today, "
        "free free money, win lunch now, prize meeting, money money money",
    },
    {
        "sport": "close match, team wins match, late goal, goal after goal, close race, "
        "team wins race, home team, late match",
        "politics": "close vote, party wins vote, late debate, vote after vote, party leader, "
        "leader wins debate, close election, election race",
        "new": "team leader wins, very close race, late vote, party after match, "
        "close close vote, debate team wins, home goal, match after match",
    },
)
_CLASSES = (
    ("news", "sport", "arts"),
    ("noun", "verb", "adjective"),
    ("positive", "neutral", "negative"),
    ("English", "Dutch", "German"),
)


def naive_bayes(draw: Draw) -> Question | None:
    """The posterior of one class, from five short documents."""
    task = draw.one(_TASKS)
    pools = {name: [text.split() for text in texts.split(",")] for name, texts in task.items()}
    new = draw.one(pools.pop("new"))
    sizes = dict(zip(pools, draw.some((2, 3), 2), strict=True))
    labels = [label for label, size in sizes.items() for _ in range(size)]
    documents = [text for label, size in sizes.items() for text in draw.some(pools[label], size)]
    asked = draw.one(list(pools))
    evidence = classify.NaiveBayes(exact=True).fit(documents, labels).explain(new)
    answer = exact(evidence.posterior[asked])
    if len(evidence.factors) < 2 or not is_tidy(answer, 500) or not stands_out(answer, 1 - answer):
        return None
    statement = show.Stack(
        "Train a multinomial naive Bayes classifier on these documents, with add-one smoothing of "
        "the word probabilities. Both classes share one vocabulary: all the training words. The "
        "priors are not smoothed, and a word never seen in training is dropped.",
        show.Table(
            ["class", "document"], zip(labels, documents, strict=True), caption="Training set"
        ),
        f"What is the posterior probability of the class “{asked}” for the document "
        f"{quoted(new)}? {AS_NUMBER}",
    )
    size = evidence.vocabulary_size
    tokens = {y: sum(len(d) for label, d in evidence.training if label == y) for y in sizes}
    joint = {y: show.fraction(p) for y, p in evidence.joint.items()}
    working = show.Stack(
        f"The vocabulary has {size} words. "
        + " ".join(
            f"Class “{y}” has {n} tokens, so P(w | {y}) = (count + 1)/({n} + {size})."
            for y, n in tokens.items()
        ),
        evidence,
        f"The posterior is ({joint[asked]})/({' + '.join(joint.values())}).",
    )
    judge = partial(workbench.diagnose_naive_bayes, evidence=evidence, label=asked, posterior=True)
    slips = {"the posterior is that of the other class": 1 - answer}
    return Question(statement, answer, working, judge, slips)


def metrics(draw: Draw) -> Question | None:
    """A macro average from a confusion matrix of three classes."""
    labels = draw.one(_CLASSES)
    counts = []
    for i in range(len(labels)):
        total = draw.one((10, 20, 20, 30, 40))
        row = draw.shares(draw.whole(2, total // 2), len(labels) - 1)
        counts.append([*row[:i], total - sum(row), *row[i:]])
    if any(sum(column) % 5 for column in zip(*counts, strict=True)):
        return None
    gold_rows, score = draw.one((True, False)), draw.one(("precision", "recall", "F1"))
    matrix = classify.ConfusionMatrix(counts, labels, "gold" if gold_rows else "predicted", True)
    scorer = getattr(matrix, score.lower())
    answer = scorer("macro")
    if not is_tidy(answer, 500) or not stands_out(answer, scorer("micro"), scorer("weighted")):
        return None
    if not stands_out(matrix.precision(), matrix.recall()):
        return None
    down, across = ("gold", "predicted") if gold_rows else ("predicted", "gold")
    statement = show.Stack(
        f"A classifier was tested on {matrix.total} items. Each row is a {down} class, and each "
        f"column is a {across} class.",
        show.Table(
            [down, *labels],
            [[label, *row] for label, row in zip(labels, counts, strict=True)],
            caption="Confusion matrix",
        ),
        f"What is the macro-averaged {score}, the plain mean of the three classes' {score}? "
        + AS_NUMBER,
    )
    terms = " + ".join(show.fraction(scorer(label)) for label in labels)
    working = show.Stack(
        "Precision divides a class's correct predictions by its predicted total, and recall by "
        "its gold total. F1 divides twice the correct predictions by the sum of those two totals.",
        matrix.report(),
        f"The macro-averaged {score} is ({terms})/3.",
    )
    judge = partial(workbench.diagnose_score, matrix=matrix, score=score)
    return Question(statement, answer, working, judge)
