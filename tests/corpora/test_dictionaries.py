import sys

import pytest

from nlpnotes import corpora
from nlpnotes.sequence import CostSegmenter


def test_chinese_counts_are_those_of_the_file():
    counts = corpora.chinese_counts()
    assert len(counts) == 349_046 - 1  # one word is listed twice
    assert counts["AT&T"] == 3


def test_the_japanese_dictionary_is_whole_and_guesses_unknown_words():
    dictionary = corpora.japanese_dictionary()
    assert ("連体詞1315", 1243) in dictionary.entries["この"]
    assert dictionary.connections["<s>"]["</s>"] == -434
    assert {len(row) for row in dictionary.connections.values()} == {1316}
    words = CostSegmenter(*dictionary).segment("Pyodideで2024年にヴォルペルティンガーを見た🥦")
    assert words == [
        "Pyodide",
        "で",
        "2024",
        "年",
        "に",
        "ヴォルペルティンガー",
        "を",
        "見",
        "た",
        "🥦",
    ]


def test_a_missing_package_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "jieba", None)
    with pytest.raises(ImportError, match="'dictionaries' extra"):
        corpora.chinese_counts()
