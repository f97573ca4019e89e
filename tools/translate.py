"""Keep the catalogues in step with the English book, and list what is left to translate."""

import argparse
import io
import re
import sys
from collections import Counter
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from nlpnotes.core.files import write_text
from tools import catalogues
from tools.pages import BUILD, LANGUAGES, ROOT, captions, pages
from tools.site import build

TRANSLATIONS = [language for language in LANGUAGES if language != "en"]
_MARKDOWN = MarkdownIt().use(dollarmath_plugin)


def _tokens(message: str) -> list[Token]:
    return _MARKDOWN.parseInline(message)[0].children or []


def _has_words(message: str) -> bool:
    """False for a table cell that holds only code, mathematics or a number."""
    return any(t.type == "text" and re.search("[A-Za-z]", t.content) for t in _tokens(message))


def english(folder: Path = BUILD / "gettext") -> dict[str, list[str]]:
    """The messages of each catalogue, as the book now stands."""
    build("gettext", "en", folder)
    found = {
        page: [str(m.id) for m in catalogues.read(folder / f"{page}.pot") if _has_words(str(m.id))]
        for page in pages()
    }
    return found | {"controls": catalogues.controls() + captions()}


def fixed_parts(message: str) -> Counter[tuple[str, str]]:
    """What a translation must keep: numbers, mathematics, code, links, HTML and emphasis."""
    parts: Counter[tuple[str, str]] = Counter()
    for token in _tokens(message):
        if token.type == "text":
            numbers = re.findall(r"\d+(?:[.,/]\d+)*(?:e-?\d+)?%?", token.content)
            parts.update(("number", number) for number in numbers)
            # Next to CJK punctuation an asterisk can fail to open or close emphasis.
            parts.update(("stray mark", mark) for mark in re.findall(r"[*`$]", token.content))
        elif token.type == "link_open":
            parts["link", str(token.attrs["href"])] += 1
        elif token.type in ("code_inline", "math_inline", "html_inline", "strong_open"):
            parts[token.type, " ".join(token.content.split())] += 1
    return parts


def _write(language: str, name: str, messages: list[str]) -> None:
    path = catalogues.path_of(language, name)
    done, old = catalogues.translations(language, name), catalogues.read(path)
    header = "# Model-translated from the English edition of nlpnotes."
    catalogue = Catalog(locale=language, header_comment=header, fuzzy=False)
    for message in messages:
        catalogue.add(message, done.get(message, "")).flags.clear()
    # Translations whose English has changed stay at the end, to work from, until none is needed.
    if any(message not in done for message in messages):
        former = [*old, *old.obsolete.values()]
        catalogue.obsolete.update(
            {str(m.id): m for m in former if m.string and m.id not in [*messages, ""]}
        )
    body = io.BytesIO()
    write_po(body, catalogue, width=0, no_location=True, omit_header=True)
    head = f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n'
    head += '"Content-Type: text/plain; charset=UTF-8\\n"\n'
    path.parent.mkdir(parents=True, exist_ok=True)
    write_text(path, f"{header}\n{head}\n{body.getvalue().decode().rstrip()}\n")


def untranslated(book: dict[str, list[str]]) -> list[tuple[Path, str]]:
    """Each catalogue and message for which an edition falls back to English."""
    return [
        (catalogues.path_of(language, name), message)
        for language in TRANSLATIONS
        for name, messages in book.items()
        for done in [catalogues.translations(language, name)]
        for message in messages
        if message not in done
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["update", "list"])
    action, book = parser.parse_args().action, english()
    missing = untranslated(book)
    if action == "update":
        for language in TRANSLATIONS:
            for name, messages in book.items():
                _write(language, name, messages)
    else:
        for path, message in missing:
            print(f"{path.relative_to(ROOT)}: {' '.join(message.split())[:100]}")
    print(f"Messages that fall back to English: {len(missing)}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
