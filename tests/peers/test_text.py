import pytest
from nltk.stem import PorterStemmer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from benchmarks.text import ewt, lemma_accuracy, porter_pairs, sentence_f1, texts, token_f1
from nlpnotes import corpora, text


@pytest.fixture(scope="module")
def held_out(gold):
    return ewt(gold, "test")


def test_porter_agrees_on_the_whole_reference_vocabulary(gold):
    pairs = porter_pairs(gold)
    assert len(pairs) == 42_603
    assert [(word, stem) for word, stem in pairs if text.porter_stem(word) != stem] == []


def test_porter_agrees_with_nltk_on_brown():
    stemmer = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM)
    words = {word.lower() for sentence in corpora.brown()[::5].untagged for word in sentence}
    assert [w for w in words if w.isalpha() and text.porter_stem(w) != stemmer.stem(w)] == []


def test_learned_splitter_on_ewt(gold, held_out):
    splitter = text.LearnedSplitter.train(texts(ewt(gold, "train")))
    assert sentence_f1(splitter.split, held_out) >= 86


def test_each_rule_splitter_beats_the_one_before(held_out):
    splitters = (text.split_at_punctuation, text.split_by_pattern, text.split_sentences)
    first, second, third = (sentence_f1(split, held_out) for split in splitters)
    assert first < second < third


def test_tokeniser_on_ewt(held_out):
    assert token_f1(text.tokenize, held_out) >= 98


def test_lemmas_need_both_the_table_and_the_tags(held_out):
    lemmatize = text.Lemmatizer(corpora.lemma_table()).lemmatize
    without_table = lemma_accuracy(text.Lemmatizer().lemmatize, held_out)
    without_tags = lemma_accuracy(lambda tokens, _: lemmatize(tokens), held_out)
    assert without_table < without_tags < lemma_accuracy(lemmatize, held_out)


def test_scikit_learns_stop_list_also_drops_negation():
    assert text.remove_stop_words(["not", "good"], ENGLISH_STOP_WORDS) == ["good"]
