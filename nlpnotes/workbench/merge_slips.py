"""Find the conventions under which a reader's list of BPE merges is right."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import TypeAlias

from nlpnotes import subword
from nlpnotes.workbench.diagnosis import NO_ANSWER, Diagnosis, explained, is_blank

_Merge: TypeAlias = tuple[str, ...]  # a pair, or only the symbol that it makes

_MARKERS = ("</w>", "_", "·", "▁", "$")


def diagnose_merges(answer: object, bpe: subword.BPE) -> Diagnosis:
    """Judge a list of merges against a trained model, under each tie rule and end marker in use.

    A merge may be written `e s`, `e + s`, `(e, s)` or `es`, with commas or line breaks between
    merges, or the answer may be a list of pairs.

    >>> bpe = subword.BPE.train({"old": 7, "low": 4}, merges=1, end="_")
    >>> print(diagnose_merges("d + _", bpe))
    ✗ Your list is what you get when a tie goes to the alphabetically first pair.
    """
    if not bpe.words:
        raise ValueError("this model has no word counts: make it with BPE.train")
    if is_blank(answer):
        return NO_ANSWER
    rules = bpe.conventions
    marker = rules.end or "</w>"
    theirs = _with_marker(_parse(answer), marker, "".join(bpe.words))
    right = _train(bpe.words, len(theirs), rules)
    if _matches(theirs, right):
        if len(theirs) < len(bpe.merges):
            return Diagnosis(False, f"Right so far. Go on to merge {len(bpe.merges)}.")
        return Diagnosis(True, "Every merge is right.")
    found = [
        causes
        for causes, words, other in _alternatives(bpe.words, rules, marker)
        if _matches(theirs, _train(words, len(theirs), other))
    ]
    if found:
        fewest = min(map(len, found))
        causes = [" and ".join(causes) for causes in found if len(causes) == fewest]
        return Diagnosis(False, explained("Your list", causes))
    return _first_fault(theirs, right, bpe)


def _parse(answer: object) -> list[_Merge]:
    items: Sequence[object] = answer if isinstance(answer, list | tuple) else []
    if isinstance(answer, str):
        lines = answer.strip().splitlines()
        items = [item for line in lines for item in _items(line, alone=len(lines) == 1)]
    merges = []
    for number, item in enumerate(items, 1):
        if isinstance(item, list | tuple):
            symbols = list(map(str, item))
        else:
            written = re.split("→|->|=", str(item))[0]
            parts = re.findall(r"[^\s,+()\[\]]+", written)
            symbols = [re.sub(r"""^(['"])(.+)\1$""", r"\2", part) for part in parts]
        if len(symbols) not in (1, 2):
            raise ValueError(
                f"merge {number}, {item!r:.40}, is not a pair: write each as e s, with a comma or "
                "a line break before the next"
            )
        merges.append(tuple(symbols))
    if not merges:
        raise ValueError('give the merges as text, such as "e s, es t", or as a list of pairs')
    return merges


def _items(line: str, alone: bool) -> list[str]:
    """The merges on one line, without their numbers and bracketed counts."""
    line = re.sub(r"(?:^|\s)\d+[.):]\s", ";", re.sub(r"\(\d+\)", "", line))
    pairs = re.findall(r"\([^()]*\)", line)
    parts = [part for part in line.split(";") if part.strip()]
    # Where semicolons or line breaks part the merges, a comma may stand inside one: e,s; es,t
    inside = all(re.fullmatch(r"\s*[^\s,]+,\s*[^\s,]+\s*", part) for part in parts)
    if not pairs and inside and (len(parts) > 1 or not alone):
        pairs = parts
    return [item for item in pairs or re.split("[,;]", line) if item.strip()]


def _with_marker(merges: list[_Merge], marker: str, letters: str) -> list[_Merge]:
    """How the end marker is spelt changes nothing, so take any usual spelling for ours."""
    others = "|".join(re.escape(other) for other in (marker, *_MARKERS) if other not in letters)
    ending = re.compile(f"({others or '(?!)'})$")
    return [tuple(ending.sub(lambda _: marker, symbol) for symbol in merge) for merge in merges]


def _train(words: Mapping[str, int], merges: int, rules: subword.Conventions) -> list[_Merge]:
    return list(subword.BPE.train(words, merges, **asdict(rules)).merges)


def _is(merge: _Merge, pair: _Merge) -> bool:
    return merge in (pair, ("".join(pair),))


def _matches(theirs: list[_Merge], pairs: list[_Merge]) -> bool:
    return len(theirs) == len(pairs) and all(map(_is, theirs, pairs))


def _alternatives(
    words: Mapping[str, int], rules: subword.Conventions, marker: str
) -> Iterator[tuple[list[str], Mapping[str, int], subword.Conventions]]:
    endings = {
        (marker, False): "the end marker is a symbol of its own",
        (marker, True): "the end marker is joined to the last letter, as in subword-nmt",
        ("", False): "there is no end marker",
    }
    for ties, tie_rule in subword.TIES.items():
        for (end, joined), ending in endings.items():
            other = replace(rules, ties=ties, end=end, joined=joined)
            causes = [f"a tie goes to {tie_rule}"] * (ties != rules.ties)
            causes += [ending] * ((end, joined) != (rules.end, rules.joined))
            yield causes, words, other
            once = "each word is counted once, whatever its frequency"
            yield [once, *causes], dict.fromkeys(words, 1), other


def _first_fault(theirs: list[_Merge], right: list[_Merge], bpe: subword.BPE) -> Diagnosis:
    """Follow the reader's own merges to the first that is not a commonest pair."""
    words = {tuple(bpe.conventions.spell(word)): count for word, count in bpe.words.items()}
    done: list[tuple[str, str]] = []
    for number, merge in enumerate(theirs, 1):
        counts = subword.count_pairs(words)
        top = subword.best_pairs(counts)
        pair = next((pair for pair in [*top, *counts] if _is(merge, pair)), None)
        if pair in top and counts[pair] >= bpe.conventions.min_count:
            done.append(pair)
            words = {subword.merge(word, pair): count for word, count in words.items()}
            continue
        place = f"No convention gives your list. It first goes wrong at merge {number}"
        if not top or pair in top:
            return Diagnosis(False, f"{place}: training has stopped by then.", bpe)
        if not any("".join(merge) in "".join(word) for word in words):
            fault = "occurs in none of the words. Check that the list is for these counts"
        elif pair is None:
            fault = "is not a pair of neighbours by then. Rewrite the words after every merge"
        else:
            fault = f"has count {counts[pair]}, and the commonest pair has {counts[top[0]]}"
        trace = subword.replay(bpe.words, [*done, top[0]], **asdict(bpe.conventions))
        return Diagnosis(False, f"{place}: {' + '.join(merge)} {fault}.", trace.pairs(number))
    parting = next(n for n, (a, b) in enumerate(zip(done, right, strict=False), 1) if a != b)
    return Diagnosis(
        False,
        f"Each of your merges is a commonest pair, but at merge {parting} you break a tie "
        f"differently. Here a tie goes to {subword.TIES[bpe.conventions.ties]}.",
    )
