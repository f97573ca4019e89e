"""The five steps of preprocessing, one after another."""

import textwrap
from collections.abc import Callable, Collection
from dataclasses import dataclass

from nlpnotes import show
from nlpnotes.text.checks import strings
from nlpnotes.text.html import remove_html
from nlpnotes.text.lemmas import Lemmatizer
from nlpnotes.text.normalise import fold_width, normalize
from nlpnotes.text.sentences import split_sentences
from nlpnotes.text.stopwords import CLOSED_CLASS_WORDS, remove_stop_words
from nlpnotes.text.tokens import tokenize

STEP_NAMES = ("remove markup", "split sentences", "tokenise", "normalise", "remove stop words")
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


def preprocess(
    string: str,
    *,
    remove_markup: Callable[[str], str] = remove_html,
    lemmatizer: Lemmatizer | None = None,
    stop_words: Collection[str] = CLOSED_CLASS_WORDS,
) -> Preprocessed:
    """Remove markup, split sentences, tokenise, normalise, and remove stop words.

    Lemmas are found before case is folded, while names can still be told by their capitals. The
    default lemmatiser knows only auxiliaries and contractions, and needs no dictionary.

    >>> preprocess("<p>It wasn't <b>red</b>. Colours fade.</p>").filtered
    [['not', 'red', '.'], ['colors', 'fade', '.']]
    """
    stop = frozenset(strings(stop_words, "stop words"))
    lemmatizer = lemmatizer or Lemmatizer()
    plain = remove_markup(string)
    sentences = split_sentences(plain)
    tokens = [tokenize(sentence) for sentence in sentences]
    lemmas = [lemmatizer.lemmatize(map(fold_width, sentence)) for sentence in tokens]
    normalized = [[normalize(lemma) for lemma in sentence] for sentence in lemmas]
    filtered = [remove_stop_words(sentence, stop) for sentence in normalized]
    return Preprocessed(
        string, remove_markup, lemmatizer, stop, plain, sentences, tokens, normalized, filtered
    )
