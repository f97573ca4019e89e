"""The five steps of preprocessing, one after another."""

import re
import textwrap
from collections.abc import Callable, Collection
from dataclasses import dataclass

from nlpnotes import show
from nlpnotes.text.checks import one_string, strings
from nlpnotes.text.html import remove_html
from nlpnotes.text.lemmas import Lemmatizer
from nlpnotes.text.normalise import fold_case, fold_letters, fold_width, normalize
from nlpnotes.text.sentences import split_sentences
from nlpnotes.text.stopwords import CLOSED_CLASS_WORDS
from nlpnotes.text.tokens import tokenize

STEP_NAMES = ("remove markup", "split sentences", "tokenise", "normalise", "remove stop words")
CAPITALS = re.compile(r"(?:[A-Z]\.?){2,}")
LINE, MOST_LINES = 44, 8  # of a stage's text, in the drawing


@dataclass(frozen=True)
class Preprocessed(show.Shown):
    """A `raw` string, the settings used on it, and the stages from `plain` to `filtered`."""

    raw: str
    remove_markup: Callable[[str], str]
    lemmatizer: Lemmatizer
    stop_words: frozenset[str]
    plain: str
    sentences: list[str]
    tokens: list[list[str]]
    normalized: list[list[str]]
    filtered: list[list[str]]

    def view(self) -> show.Diagram:
        tokenised = (self.tokens, self.normalized, self.filtered)
        stages = [
            [self.raw],
            [self.plain],
            [f"[ {sentence} ]" for sentence in self.sentences],
            *([f"[ {' | '.join(tokens)} ]" for tokens in stage] for stage in tokenised),
        ]
        texts = [_wrapped(stage) for stage in stages]
        width = max(show.Node(0, 0, text).size[0] for text in texts)
        boxes, top = [], 0.0
        for text in texts:
            height = show.Node(0, 0, text).size[1]
            boxes.append(show.Node(0, top + height / 2, text, width=width))
            top += height + 36
        labels = [f"{number}. {name}" for number, name in enumerate(STEP_NAMES, 1)]
        return show.Diagram(
            boxes,
            map(show.Edge, boxes, boxes[1:], labels),
            caption="The text after each of the five steps",
            alt="\n".join(
                f"{label}: " + text.replace("\n", " ")
                for label, text in zip(["Input", *labels], texts, strict=True)
            ),
        )


def _wrapped(paragraphs: list[str]) -> str:
    """The start of a stage, in lines that fit its box."""
    heads = (paragraph[: 2 * LINE * MOST_LINES] for paragraph in paragraphs[: MOST_LINES + 1])
    lines = [line for head in heads for line in textwrap.wrap(head, LINE)]
    return "\n".join(lines[:MOST_LINES] + ["…"] * (len(lines) > MOST_LINES)) or "(nothing)"


def _without_stop_words(tokens: list[str], normal_forms: list[str], stop: set[str]) -> list[str]:
    """One sentence's normal forms, less those that are listed as they were written or are now."""
    shouted = "".join(tokens).isupper()
    kept = []
    for token, form in zip(tokens, normal_forms, strict=True):
        is_acronym = not shouted and CAPITALS.fullmatch(token) and token not in stop
        is_lookalike = is_acronym and fold_case(token) in CLOSED_CLASS_WORDS
        if is_lookalike or stop.isdisjoint(map(fold_letters, (token, form))):
            kept.append(form)
    return kept


def preprocess(
    string: str,
    *,
    remove_markup: Callable[[str], str] = remove_html,
    lemmatizer: Lemmatizer | None = None,
    stop_words: Collection[str] = CLOSED_CLASS_WORDS,
) -> Preprocessed:
    """Remove markup, split sentences, tokenise, normalise, and remove stop words.

    Lemmas are found before case is folded, while names can still be told by their capitals. The
    default lemmatiser knows only auxiliaries and contractions, and needs no dictionary. Width is
    folded before tokenising, so that a full-width number stays whole. A stop word may be listed
    as it is written or in its normal form. An acronym that looks like a function word, such as US
    or WHO, is kept unless the list has it in capitals.

    >>> preprocess("<p>It wasn't <b>red</b>. Colours fade.</p>").filtered
    [['not', 'red', '.'], ['colors', 'fade', '.']]
    """
    stop = frozenset(strings(stop_words, "stop words"))
    lemmatizer = Lemmatizer() if lemmatizer is None else lemmatizer
    if not isinstance(lemmatizer, Lemmatizer):
        raise ValueError("lemmatizer must be a Lemmatizer. Wrap a table as Lemmatizer(table).")
    if not callable(remove_markup):
        raise ValueError("remove_markup must be a function. Pass str to leave the text as it is.")
    plain = remove_markup(one_string(string))
    sentences = split_sentences(plain)
    tokens = [tokenize(fold_width(sentence)) for sentence in sentences]
    lemmas = [lemmatizer.lemmatize(sentence) for sentence in tokens]
    normalized = [[normalize(lemma) for lemma in sentence] for sentence in lemmas]
    listed = {*stop, *map(fold_letters, stop)}
    filtered = [_without_stop_words(*pair, listed) for pair in zip(tokens, normalized, strict=True)]
    return Preprocessed(
        string, remove_markup, lemmatizer, stop, plain, sentences, tokens, normalized, filtered
    )
