import re
from pathlib import Path

import pytest

from tools import catalogues, translate
from tools.pages import BOOK, ROOT, pages

CATALOGUES = [(language, n) for language in translate.TRANSLATIONS for n in [*pages(), "controls"]]


@pytest.mark.parametrize(("language", "name"), CATALOGUES)
def test_a_translation_keeps_numbers_maths_code_and_links(language, name):
    done = catalogues.translations(language, name)
    assert done
    for english, translated in done.items():
        assert translate.fixed_parts(translated) == translate.fixed_parts(english), english
        # Sphinx would parse this as a list or a heading, and drop it.
        assert not re.match(r"\s*(\d+[.)]|[-+*#>])\s", translated), english


@pytest.mark.parametrize(
    "wrong",
    [
        "**確率**は $k$ で 0.52、`x` と[章](a.md)。",
        "**確率**は $n$ で 0.25、`x` と[章](a.md)。",
        "**確率**は $k$ で 0.25、`y` と[章](a.md)。",
        "**確率**は $k$ で 0.25、`x` と[章](b.md)。",
        "その**「確率」**は $k$ で 0.25、`x` と[章](a.md)。",
    ],
)
def test_each_kind_of_difference_is_noticed(wrong):
    english = translate.fixed_parts("The **chance** is 0.25 at $k$; see `x` and [this](a.md).")
    assert translate.fixed_parts("**確率**は $k$ で 0.25、`x` と[章](a.md)。") == english
    assert translate.fixed_parts(wrong) != english


def test_a_changed_paragraph_is_listed_for_both_editions():
    kept = next(iter(catalogues.translations("ja", "intro")))
    listed = translate.untranslated({"intro": [kept, kept + " Changed."]})
    assert [(path.parts[-3], message) for path, message in listed] == [
        ("ja", kept + " Changed."),
        ("zh_TW", kept + " Changed."),
    ]


def test_every_control_is_a_word_that_the_site_uses():
    files = [*ROOT.glob("web/*.js"), *BOOK.glob("_ext/*.py"), ROOT / "nlpnotes/show/steps.js"]
    code = re.sub(r'"\s+"', "", "".join(map(Path.read_text, files)))
    assert [word for word in catalogues.controls() if word not in code] == []
