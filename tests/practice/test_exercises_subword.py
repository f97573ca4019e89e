import pytest

from nlpnotes import practice


def test_the_pieces_worked_by_hand_pass():
    assert practice.check("bpe-by-hand", "ta p ant_").correct


@pytest.mark.parametrize(
    ("answer", "slip"),
    [
        ("t a p ant_", "counted once"),
        ("t ap ant_", "alphabetically first"),
        ("tap ant", "no end marker"),
        ("ta p ant", "dropped from the last piece"),
        ("ta p ant _", "one merge early"),
        ("tap ant_", "one merge too many"),
    ],
)
def test_wrong_pieces_are_diagnosed(answer, slip):
    verdict = practice.check("bpe-by-hand", answer)
    assert not verdict.correct
    assert slip in verdict.message


@pytest.mark.parametrize(
    ("pad", "count", "said"),
    [("", -1, "part of a longer symbol"), (" ", 1, "first occurrence"), (" ", -1, "passes all")],
)
def test_encoders_that_replace_text(pad, count, said):
    def encode(word, merges):
        spaced = " " + "  ".join(word) + " "
        for a, b in merges:
            spaced = spaced.replace(f"{pad}{a}  {b}{pad}", f"{pad}{a}{b}{pad}", count)
        return spaced.split()

    assert said in practice.check("bpe-encode", encode).message
