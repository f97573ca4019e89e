"""What a sheet prints round its data: the labels of a list, and a title."""

import re
import unicodedata
from itertools import pairwise
from string import ascii_lowercase

from nlpnotes.core import InputError
from nlpnotes.corpora.source import Line, Source

LABEL = re.compile(
    r"""\s*+(?:
      (?P<bullet> [-*+–—→](?=\s) | [oØü§](?=\t) | [•·‣◦▪■□●○◆➢►✓・\uf000-\uf0ff] | \\item\b )
      (?:(?<=item)\[.{0,9}?\])?
    | (?P<name> [A-Za-z]{1,8}[ _]?(?=\d) | \#(?=\d) )? (?P<open> [(（] | \[(?=\d) )?
      (?:\d(?=[a-z]\)))?
      (?P<number> \d{1,6} | [①-⑳] | (?i:[ivx]{1,5}|[a-z]) )
      (?P<close> \.?[)\]）、：] | [.．](?=\s|(?<=\d.)(?:[^\W\d]|<)) | :(?=\s) | (?<=[①-⑳])
        | (?<=\d)(?:\t|\ [-–=]\ (?=[^\W\d]|<)|(?=\ +(?:[^\W\d]|<))) )
    )\s*""",
    re.VERBOSE,
)
TITLE = re.compile(
    r"(?:#+ |(?=[A-Z])|(?=.*:))(?i:(?!(?:data|set|text|example|question|table)$)"
    r"(?:(?:the|my|our|an?|training|test|toy|mini|sample|tagged) )*"
    r"(?:data ?set|data|set|corpus|sentences|text|examples?|exercise|question|table)"
    r"(?: \d+| (?-i:[A-D]))?(?: \(.*\))?:?|(?:train|training|test):"
    r"|(?:[a-z,]+ ){1,9}(?:corpus|sentences|following|data):)"
    r"|(?:訓練|学習|训练|テスト|測試|测试)?(?:データ|コーパス|語料庫?|语料库?|資料|数据)[:：]?"
)
_NEXT_ITEM = re.compile(r"\s(?=(?:\(?(?:\d\d?|[a-z]|[ivx]{2,4})[.)]|•) )")
_WHOLE_SENTENCE = re.compile(r"[A-Z]\w* .*[.?:]\s*")
_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_ROMAN = [tens + units for tens in ("", "x", "xx") for units in _UNITS]
_WRAPPED = 2  # the most lines that an item may run on for, and that may stand above a list


def _style(label: re.Match[str] | None) -> tuple[str, ...] | None:
    return label and label.group("bullet", "name", "open", "close")


def _is_list(labels: list[re.Match[str]], lines: int) -> bool:
    """Whether labels of one style, on some of so many lines, can only be a list's."""
    first, whole = labels[0], len(labels) == lines
    if first["bullet"] or 4 * len(labels) < lines:
        # A dash may also be a class, or open a line of dialogue.
        return whole or (4 * len(labels) >= lines and first["bullet"] not in "-*+–—")
    names = [unicodedata.normalize("NFKC", label["number"]).lower() for label in labels]
    if not first["close"].strip("\t") and first["number"].isdecimal():
        return whole and names[:2] == ["1", "2"]
    if first["open"] and first[0][-1].isspace():
        return True
    if len(labels) == 1:
        return names[0] in ("1", "a", "i") and first[0].strip() not in ("A.", "I.")
    if names[0].isdecimal():  # numbers may skip or start again, and Markdown's may all be 1
        return (names[1] == str(int(names[0]) + 1) and len(names[0]) < 4) or set(names) == {"1"}
    return any(set(pairwise(names)) <= set(pairwise(s)) for s in (_ROMAN, ascii_lowercase))


def _inline(line: Line) -> list[Line]:
    """The items of a list that is printed on one line: (a) … (b) …"""
    parts = _NEXT_ITEM.split(line[1].strip())
    labels = [label for part in parts if (label := LABEL.match(part))]
    alike = len(labels) == len(parts) > 1 and len(set(map(_style, labels))) == 1
    return [(line[0], part) for part in parts] if alike and _is_list(labels, len(parts)) else [line]


def unlisted(source: Source) -> tuple[list[Line], Source]:
    """The lines above a list, and its items without their labels. Other text is left as it is.

    >>> from nlpnotes.corpora.source import pasted
    >>> list(unlisted(pasted("(a) I am\\nSam\\n(b) Sam I am"))[1].lines())
    [(1, 'I am Sam'), (3, 'Sam I am')]
    """
    if not any(LABEL.match(text) for _, text in source.head()[: _WRAPPED + 1]):
        return [], source
    lines = [item for line in source.filled_lines() for item in _inline(line)]
    lines = [line for line in lines if not re.match(r"\s*\\(begin|end)\{", line[1])]
    found = {i: label for i, (_, text) in enumerate(lines) if (label := LABEL.match(text))}
    start = min(found)
    labels = {i: label for i, label in found.items() if _style(label) == _style(found[start])}
    wrapped = sum(i not in labels and lines[i][1][0].isspace() for i in range(start, len(lines)))
    lone = start and len(labels) == 1 and not TITLE.fullmatch(lines[start - 1][1].strip())
    if lone or not _is_list(list(labels.values()), len(lines) - start - wrapped):
        return [], source
    items: list[Line] = []
    for i, (number, text) in enumerate(lines[start:], start):
        if i in labels:
            items.append((number, text[labels[i].end() :]))
            continue
        apart = number > lines[i - 1][0] + 1 or number - items[-1][0] > min(len(labels), _WRAPPED)
        if apart or _WHOLE_SENTENCE.fullmatch(text) or TITLE.fullmatch(text):
            raise InputError("this line is outside the list; label it, or remove it", line=number)
        items[-1] = items[-1][0], f"{items[-1][1].rstrip()} {text.strip()}"
    return lines[:start], Source(source.name, items)


def drop_titles(lines: list[Line]) -> None:
    """Let lines above the data go only if they are surely titles."""
    for number, text in lines:
        if not (TITLE.fullmatch(text := text.strip()) or re.search(r"^#+ |[:：]$", text)):
            raise InputError(
                "{text!r:.40} is set apart from the lines under it; remove it if it is a title, "
                "or else write it as they are written",
                line=number,
                text=text,
            )
