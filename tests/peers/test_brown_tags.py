from nlpnotes import corpora


def test_our_rule_gives_the_published_map(gold):
    lines = (gold / "brown-universal" / "en-brown.map").read_text().splitlines()
    published = dict(line.split() for line in lines)
    assert len(published) == 472
    assert {tag: corpora.universal_tag(tag) for tag in published} == published
