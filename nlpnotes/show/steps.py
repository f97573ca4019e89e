"""A view that the reader steps through, with no Python behind it."""

from collections.abc import Iterable
from importlib.resources import files
from itertools import islice

from nlpnotes.core import InputError, join, say
from nlpnotes.core.checks import check_limit
from nlpnotes.show import escape
from nlpnotes.show.diagram import Diagram, during
from nlpnotes.show.view import CLASSES, Shown, Stack, View, scrolling

MAX_STEPS = 500

_PRINT = (
    "@media print{.nlp-steps [data-from],.nlp-controls{display:none!important}"
    ".nlp-steps [data-last]{display:block!important}}"
)
_CONTROLS = (
    '<div class="nlp-controls" style="display:none;gap:.5em;align-items:center;margin:.5em 0">'
    '<button type="button">Back</button><button type="button">Next</button>'
    '<input type="range" min="0" max="{last}" value="{start}" aria-label="Step" '
    'style="flex:1;min-width:3em;max-width:22em"><output></output></div>'
)


class Steps(View):
    """Frames shown one at a time, with Back, Next and a slider, below an optional `picture`.

    The picture is drawn once, and its nodes and edges say `during` which frames they show. The
    view opens at frame `start` (-1 is the last). The last frame must be the finished state, since
    it is what print, exports and a page without JavaScript show.
    """

    def __init__(
        self,
        frames: Iterable[Shown | str],
        picture: Diagram | None = None,
        *,
        caption: str = "",
        start: int = 0,
    ) -> None:
        self.frames = list(Stack(*islice(frames, MAX_STEPS + 1)).children)
        check_limit(len(self.frames), MAX_STEPS, say("steps"), say("use a shorter input"))
        if not self.frames:
            raise InputError("there is no step to show")
        self.picture, self.start = picture, start % len(self.frames)
        self.caption = caption or (picture.caption if picture else "")
        self.children = Stack(picture, self.frames[-1]).children

    def to_text(self) -> str:
        heading = join([self.caption, say("({n} steps)", n=len(self.frames))])
        return Stack(heading, self.picture and self.picture.alt, self.frames[-1]).to_text()

    def to_html(self) -> str:
        last = len(self.frames) - 1
        frames = "\n".join(
            f"<div {during(range(i, i + 1), last)}>{frame.to_html()}</div>"
            for i, frame in enumerate(self.frames)
        )
        picture = scrolling(self.picture.draw(last), self.picture.alt) if self.picture else ""
        script = files(__package__).joinpath("steps.js").read_text(encoding="utf-8")
        return (
            f'<figure class="{CLASSES} nlp-steps" style="margin:.6em 0">'
            f'<figcaption style="font-weight:600">{escape.markup(self.caption)}</figcaption>'
            f"{_CONTROLS.format(last=last, start=self.start)}{picture}"
            f'<div aria-live="polite">\n{frames}\n</div>'
            f"<style>{_PRINT}</style><script>{script}</script></figure>"
        )
