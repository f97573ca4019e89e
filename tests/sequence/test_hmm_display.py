"""What the tables and pictures of an HMM say."""

import pytest

from nlpnotes import sequence, show, workbench, worked
from nlpnotes.sequence import HMM


def published(name):
    entry = worked.example(name)
    return workbench.solve(entry.kind, **entry.inputs).result


def at(shapes, step):
    return [shape for shape in shapes if shape.during is None or step in shape.during]


def test_steps_fill_each_cell_and_then_trace_back():
    steps = published("they-fish").steps()
    frames = [str(frame) for frame in steps.frames]
    assert len(frames) == 4 + 1 + 2
    assert "0.42 × 0.8 × 0.3  0.1008 ✓" in frames[2] and "0.16 × 0.7 × 0.3" in frames[2]
    assert "they/N fish/N" in frames[-1]
    best = [[n.text for n in at(steps.picture.nodes, i) if n.mark == "best"] for i in (3, 4, 5)]
    assert best == [[], ["N: 0.1008 ★"], ["N: 0.42 ★", "N: 0.1008 ★"]]
    assert not any("0.1008" in node.text for node in at(steps.picture.nodes, 1))


@pytest.mark.parametrize("method", ["viterbi", "greedy", "forward", "backward", "forward_backward"])
@pytest.mark.parametrize("name", ["janet", "they-fish", "ice-cream"])
def test_each_step_draws_every_cell_once_and_the_last_draws_the_path(name, method):
    source = published(name)
    trellis = getattr(source.model, method)(source.words[:5])
    steps = trellis.steps()
    layouts = [
        sorted((n.x, n.y) for n in at(steps.picture.nodes, i)) for i in range(len(steps.frames))
    ]
    assert all(layout == sorted(set(layouts[0])) for layout in layouts)
    last = len(steps.frames) - 1
    marked = [n for n in at(steps.picture.nodes, last) if n.mark in ("best", "focus")]
    assert [node.text.split()[0].rstrip(":") for node in marked] == trellis.path
    arrows = [e for e in at(steps.picture.edges, last) if e.mark in ("best", "focus")]
    assert len(arrows) == (len(trellis.path) + bool(source.model.end)) * trellis.decodes
    assert trellis.words[0] in str(trellis.working())


def test_a_tie_is_shown_in_floating_point_too():
    diary = published("ice-cream")
    model = diary.model
    trellis = HMM(model.start, model.transitions, model.emissions, model.end).viterbi(diary.words)
    assert trellis.ties == [(27, ["C", "H"])]
    assert "Paths through C and H at word 27 tie." in str(trellis)
    short = model.viterbi(["1", "2", "3"])
    assert "(tie)" in str(short.working()) and "(tie)" in str(model.paths(short.words))
    assert [edge.mark for edge in short.diagram().edges].count("tie") == 1


def test_a_long_text_displays_logarithms_and_refuses_a_picture():
    trellis = HMM({"A": 1}, {"A": {"A": 1}}, {"A": {"w": 0.5}}).viterbi(["w"] * 60_000)
    assert "probability 1.586e-18062" in str(trellis) and "ln δ(A)" in str(trellis)
    assert trellis.table().column(2)[-1] == pytest.approx(-41_588.83)
    with pytest.raises(ValueError, match=r"use table\(\)"):
        trellis.steps()
    with pytest.raises(ValueError, match=r"use table\(\)"):
        trellis.working()


def test_a_trained_model_shows_its_counts():
    tagged = [[("a", "X"), ("b", "X"), ("a", "X")]]
    model = HMM.train(tagged, end=True, emission_k=1, exact=True)
    assert "(2 + 1)/(3 + 2) = 3/5" in str(model)
    moves, emitted = show.parts(model.counts)
    assert moves.column("</s>") == [None, 1]
    assert moves.column("total") == [1, 3] and emitted.column("a") == [2]


def test_the_graph_has_an_arrow_for_each_possible_move():
    graph = published("john-fried-chicken").model.graph()
    solid = {(e.source.text, e.target.text): e.label for e in graph.edges if not e.dashed}
    assert len(solid) == 8 and solid["<s>", "noun"] == "0.6" and solid["prep", "noun"] == "0.7"


def test_words_and_states_stay_text():
    word = "<script>x</script>"
    model = HMM.train([[(word, "<b>")]])
    trellis = model.viterbi([word])
    for shown in (model, model.graph(), trellis, sequence.graphical_model([word], ["<b>"])):
        assert word not in shown.to_html() and "<b>" not in shown.to_html()
        assert "&lt;script&gt;" in shown.to_html()
