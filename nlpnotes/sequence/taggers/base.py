"""What every tagger shares: tagging in portions, and its file."""

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self

from nlpnotes.core.files import write_text
from nlpnotes.core.progress import progress
from nlpnotes.sequence.validation import check_sentences

FORMAT, VERSION = "nlpnotes tagger", 1
_PORTION_CELLS = 1 << 21  # words × tags decoded together, which bounds the memory of tagging


class Tagger(ABC):
    """The common face of the taggers: `tag`, `knows`, `save` and `load`.

    `tags` are in order of first appearance in training, and a tie goes to the earlier one.
    """

    tags: tuple[str, ...]

    def tag(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """The tags of each sentence, which is a list of words."""
        text, _ = check_sentences(sentences)
        portions = list(_portions(text, _PORTION_CELLS // len(self.tags)))
        path = chain.from_iterable(map(self._decode, progress(portions, "Tagging")))
        found = map(self.tags.__getitem__, path)
        return [list(islice(found, len(words))) for words in text]

    @abstractmethod
    def knows(self, word: str) -> bool:
        """Whether the word occurred in training, spelt exactly so."""

    @abstractmethod
    def _decode(self, sentences: list[list[str]]) -> list[int]:
        """An index into `tags` for each word of the sentences, none of which is empty."""

    @abstractmethod
    def _state(self) -> dict[str, Any]:
        """The constructor's arguments, as JSON can hold them."""

    def _number(self, tag: str) -> int:
        if tag not in self.tags:
            raise ValueError(f"{tag!r} is not a tag: choose from {', '.join(self.tags):.200}")
        return self.tags.index(tag)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the tagger as versioned JSON."""
        header = {"format": FORMAT, "version": VERSION, "kind": type(self).__name__}
        write_text(
            path, json.dumps(header | {"model": self._state()}, separators=(",", ":")) + "\n"
        )

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read what `save` wrote. `Tagger.load` reads a tagger of any kind."""
        try:
            saved = json.loads(Path(path).read_text(encoding="utf-8-sig"))
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{path} is not a saved tagger, or is cut short: {error}") from None
        if not isinstance(saved, dict) or saved.get("format") != FORMAT:
            raise ValueError(f"{path} is not a saved tagger: write one with tagger.save(path)")
        if saved.get("version") != VERSION:
            raise ValueError(
                f"{path} has format version {saved.get('version')!r}, and this nlpnotes reads "
                f"version {VERSION}: upgrade nlpnotes, or train the tagger again"
            )
        kinds = [kind for kind in _family(cls) if kind.__name__ == saved.get("kind")]
        if not kinds or kinds[0].__abstractmethods__:
            raise ValueError(
                f"{path} holds a {saved.get('kind')}, which {cls.__name__}.load cannot read: "
                "use that class's load"
            )
        try:
            return kinds[0](**saved["model"])
        except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
            raise ValueError(f"{path} is damaged ({error!r}): save the tagger again") from None


def _family(parent: Any) -> list[Any]:
    return [parent, *(kind for child in parent.__subclasses__() for kind in _family(child))]


def _portions(sentences: list[list[str]], words: int) -> Iterator[list[list[str]]]:
    portion: list[list[str]] = []
    size = 0
    for sentence in filter(None, sentences):
        if size >= words:
            yield portion
            portion, size = [], 0
        portion.append(sentence)
        size += len(sentence)
    yield portion
