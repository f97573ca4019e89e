"""Brown's compound tags, mapped by rule to the universal 12 of Petrov, Das and McDonald."""

from functools import cache

from nlpnotes.core import InputError

_CLASSES = {
    "NOUN": "NN NNS NP NPS NR NRS PN CD$",
    "VERB": "BE BED BEDZ BEG BEM BEN BER BEZ DO DOD DOZ HV HVD HVG HVN HVZ MD VB VBD VBG VBN VBZ",
    "ADJ": "AP JJ JJR JJS JJT OD",
    "ADV": "* QL QLP RB RBR RBT RN WQL WRB",
    "PRON": "PP$$ PPL PPLS PPO PPS PPSS WPO WPS",
    "DET": "ABX AT DT DTI DTS DTX PP$ WDT WP$",
    "ADP": "CS IN",
    "NUM": "CD",
    "CONJ": "CC",
    "PRT": "ABL ABN EX RP TO UH AP$ JJ$ RB$",
    ".": ". , : ( ) ' '' `` --",
    "X": "FW NIL",
}
_UNIVERSAL = {tag: name for name, tags in _CLASSES.items() for tag in tags.split()}


@cache
def universal_tag(tag: str) -> str:
    """The universal tag for one of Brown's.

    Marks for titles, headlines and cited words (-TL, -HL, -NC), negation (*) and possession ($)
    change nothing. A contraction (+) takes its first word's class, unless it joins a verb to
    something else (he's), which makes it a particle.

    >>> [universal_tag(tag) for tag in ["np$-tl", "bez*", "pps+bez", "fw-nn"]]
    ['NOUN', 'VERB', 'PRT', 'X']
    """
    tag = tag.upper()
    words = ("--" if tag.startswith("--") else tag.split("-")[0]).split("+")
    classes = [_UNIVERSAL.get(word) or _UNIVERSAL.get(word.rstrip("*$")) for word in words]
    if len(words) > 2 or words == ["DO", "PPSS"]:  # whaddya and d'you fit no class
        return "X"
    if classes[0] is None:
        raise InputError("{tag!r} is not a tag of the Brown corpus", "tag", tag=tag)
    if len(words) == 2 and classes[0] != "VERB" and (classes[1] == "VERB" or words[0] == "WRB"):
        return "PRT"
    return classes[0]
