"""What a sheet prints round its data: the labels of a list, and a title."""

import re
import unicodedata
from itertools import islice, pairwise
from string import ascii_lowercase

from nlpnotes.core import InputError
from nlpnotes.corpora.source import Line, Source

LABEL = re.compile(
    r"""\s*(?:
      (?P<bullet> [-*+–—](?=\s) | o(?=\t) | [•·‣◦▪■□●○◆➢►・\uf000-\uf0ff] | \\item\b )
      (?:(?<=item)\[.{0,9}?\])?
    | (?P<name> [A-Za-z]{1,8}\ ?(?=\d) )? (?P<open> [(\[（] )?
      (?P<number> \d{1,4} | [①-⑳] | (?i:[ivx]{1,5}|[a-z]) )
      (?P<close> [)\]）、：] | [.．](?=\s|(?<=\d.)(?:[^\W\d]|<)) | :(?=\s)
        | (?<=[①-⑳]) | (?<=\d)(?=\t|\ +[^\W\d]) )
    )\s*""",
    re.VERBOSE,
)
TITLE = re.compile(
    r"(?:#+ |(?=[A-Z])|(?=.*:))(?i:(?:(?:the|my|our|an?|training|test|toy|mini|sample|tagged) )*"
    r"(?:data ?set|data|set|corpus|sentences|text|examples?|exercise|question|table)"
    r"(?: \d+)?:?)"
    r"|(?:訓練|学習|训练|テスト|測試|测试)?(?:データ|コーパス|語料庫?|语料库?|資料|数据)[:：]?"
)
_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_ROMAN = [tens + units for tens in ("", "x", "xx") for units in _UNITS]
_WRAPPED = 2  # the most lines that an item may run on for, and that may stand above a list


def _numbers(labels: list[re.Match[str]]) -> list[int]:
    """The labels as numbers, if they count up by one, or are all 1 as Markdown allows."""
    names = [unicodedata.normalize("NFKC", label["number"]).lower() for label in labels]
    ways = [[int(name) for name in names if name.isdecimal()]]
    for series in (_ROMAN, ["", *ascii_lowercase]):
        ways.append([series.index(name) for name in names if name in series])
    for numbers in ways:
        steps = {b - a for a, b in pairwise(numbers)}
        if len(numbers) == len(names) and (steps <= {1} or set(names) == {"1"}):
            return numbers
    return []


def _is_list(labels: list[re.Match[str]], lines: int) -> bool:
    """Whether labels of one style, on some of so many lines, can only be a list's."""
    first, single = labels[0], len(labels) == 1
    if first["bullet"]:  # a dash may also be a class, or open a line of dialogue
        return len(labels) == lines or (first["bullet"] not in "-*+–—" and 4 * len(labels) >= lines)
    numbers = _numbers(labels)
    if not first["close"] and first["number"].isdecimal():
        return numbers[:2] == [1, 2] and len(labels) == lines and not first["name"]
    if first["open"] and first["close"] and first[0][-1].isspace():
        return 4 * len(labels) >= lines
    initial = single and (numbers != [1] or first[0].strip() in ("A.", "I."))
    return bool(numbers) and not initial and 4 * len(labels) >= lines


def _inline(line: Line) -> list[Line]:
    """The items of a list that is printed on one line: (a) … (b) …"""
    parts = re.split(r"\s(?=\(\w{1,4}\) )", line[1].strip())
    labels = [label for part in parts if (label := LABEL.match(part)) and label["open"]]
    listed = len(labels) == len(parts) and _numbers(labels)
    return [(line[0], part) for part in parts] if listed else [line]


def unlisted(source: Source) -> tuple[list[Line], Source]:
    """The lines above a list, and its items without their labels. Other text is left as it is.

    >>> from nlpnotes.corpora.source import pasted
    >>> list(unlisted(pasted("(a) I am\\nSam\\n(b) Sam I am"))[1].lines())
    [(1, 'I am Sam'), (3, 'Sam I am')]
    """
    head = islice(source.filled_lines(), _WRAPPED + 1)
    start = next((i for i, (_, text) in enumerate(head) if LABEL.match(text)), None)
    if start is None:
        return [], source
    lines = [item for line in source.filled_lines() for item in _inline(line)]
    lines = [line for line in lines if not re.match(r"\s*\\(begin|end)\{", line[1])]
    found = {i: label for i, (_, text) in enumerate(lines) if (label := LABEL.match(text))}
    styles = {i: label.group("bullet", "name", "open", "close") for i, label in found.items()}
    start = min(found)
    labels = {i: label for i, label in found.items() if styles[i] == styles[start]}
    wrapped = sum(i not in labels and lines[i][1][0].isspace() for i in range(start, len(lines)))
    lone = start and len(labels) == 1 and not TITLE.fullmatch(lines[start - 1][1].strip())
    if lone or not _is_list(list(labels.values()), len(lines) - start - wrapped):
        return [], source
    items: list[Line] = []
    for i, (number, text) in enumerate(lines[start:], start):
        if i in labels:
            items.append((number, text[labels[i].end() :]))
        elif number > lines[i - 1][0] + 1 or number - items[-1][0] > min(len(labels), _WRAPPED):
            raise InputError("this line is outside the list; label it, or remove it", line=number)
        else:
            items[-1] = items[-1][0], f"{items[-1][1].rstrip()} {text.strip()}"
    return lines[:start], Source(source.name, items)


def drop_titles(lines: list[Line]) -> None:
    """Let lines above the data go only if they are surely titles."""
    for number, text in lines:
        if not (TITLE.fullmatch(text.strip()) or re.search(r"^#+ |[:：]\s*$", text)):
            raise InputError(
                "{text!r:.40} is set apart from the lines under it; remove it if it is a title, "
                "or else write it as they are written",
                line=number,
                text=text.strip(),
            )
