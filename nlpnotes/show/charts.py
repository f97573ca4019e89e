"""Charts, by matplotlib. Each is drawn from a Table, so that its numbers can be checked."""

import base64
import io
import textwrap
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np

from nlpnotes.core import say
from nlpnotes.show import escape
from nlpnotes.show.numbers import number
from nlpnotes.show.table import Table
from nlpnotes.show.view import CLASSES, View

# The best path's orange is kept out: a colour has one meaning.
_COLOURS = ["#1c7ed6", "#2b8a3e", "#ae3ec9", "#495057", "#b08900", "#0c8599", "#d6336c", "#7048e8"]
_MARKERS = "os^DvPX<>"
_HATCHES = ["", "//", "..", "xx", "\\\\"]
_DPI = 160


class Chart(View):
    """A PNG picture with its description."""

    def __init__(self, png: bytes, description: str) -> None:
        self.png, self.description = png, description

    def to_text(self) -> str:
        return self.description

    def to_html(self) -> str:
        address = "data:image/png;base64," + base64.b64encode(self.png).decode()
        return f'<img class="{CLASSES}" src="{address}" alt="{escape.markup(self.description)}">'

    def _repr_mimebundle_(self, **_: Any) -> Any:
        data = {"text/plain": self.description, "image/png": base64.b64encode(self.png).decode()}
        return data, {"image/png": {"width": 620}}


def _axes(height: float = 3.8) -> Any:
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise ImportError(say("charts need matplotlib: install the 'charts' extra")) from None
    axes = Figure(figsize=(6.4, height), layout="constrained").subplots()
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)
    return axes


def _floats(table: Table, column: str) -> list[float]:
    return [np.nan if value is None else float(value) for value in table.column(column)]


def _ticks(axis: Any, percent: bool = False) -> None:
    axis.set_major_formatter(lambda v, _: number(100 * v) + "%" if percent else number(v))
    axis.set_minor_formatter(lambda *_: "")


def _finish(axes: Any, caption: str, description: str, legend: bool) -> Chart:
    from matplotlib.text import Text

    figure = axes.figure
    figure.suptitle(textwrap.fill(str(caption), 66), x=0.01, ha="left", fontsize=11, weight="bold")
    if legend:
        figure.legend(loc="outside lower center", ncols=3, frameon=False)
    for text in figure.findobj(Text):
        text.set_parse_math(False)  # a dollar sign in a label is a dollar sign
    png = io.BytesIO()
    figure.savefig(png, dpi=_DPI, metadata={"Software": None})
    return Chart(png.getvalue(), f"{str(caption).rstrip('.')}. {description}")


def line_chart(
    table: Table,
    x: str | None = None,
    y: Sequence[str] | None = None,
    *,
    caption: str,
    y_label: str = "",
    log_x: bool = False,
    log_y: bool = False,
    percent: bool = False,
) -> Chart:
    """Columns `y` (by default all others) against column `x` (by default the first)."""
    x = x or table.columns[0]
    y = [y] if isinstance(y, str) else y or [name for name in table.columns if name != x]
    axes, places = _axes(3.8 + 0.2 * (len(y) // 3)), _floats(table, x)
    for name, colour, marker in zip(y, cycle(_COLOURS), cycle(_MARKERS)):
        size = 5 if len(places) < 25 else 3
        axes.plot(places, _floats(table, name), label=name, color=colour, marker=marker, ms=size)
    axes.set(xlabel=x, ylabel=y_label or (y[0] if len(y) == 1 else ""))
    axes.set(xscale="log" if log_x else "linear", yscale="log" if log_y else "linear")
    low, high = axes.get_ylim()
    if log_y and high < 30 * low:  # too few powers of ten to read a value by
        from matplotlib.ticker import LogLocator

        axes.yaxis.set_major_locator(LogLocator(subs=(1, 1.5, 2, 3, 5, 7)))
    if len(places) <= 7 and (log_x or len(set(np.diff(places))) <= 1):
        axes.set_xticks(places)
    elif not log_x and all(place.is_integer() for place in places):
        axes.xaxis.get_major_locator().set_params(integer=True)
    _ticks(axes.xaxis)
    _ticks(axes.yaxis, percent)
    axes.grid(alpha=0.25)
    alt = say("Line chart of {y} against {x}.", y=", ".join(map(str, y)), x=x)
    return _finish(axes, caption, alt, len(y) > 1)


def bar_chart(
    table: Table,
    x: str | None = None,
    y: Sequence[str] | None = None,
    *,
    caption: str,
    y_label: str = "",
    percent: bool = False,
) -> Chart:
    """Level bars: a group for each row, named by column `x`, with a bar for each column of `y`."""
    x = x or table.columns[0]
    y = [y] if isinstance(y, str) else y or [name for name in table.columns if name != x]
    rows, thickness = np.arange(len(table.rows)), 0.8 / len(y)
    axes = _axes(1.5 + len(rows) * (0.12 + 0.16 * len(y)))
    for i, (name, colour, hatch) in enumerate(zip(y, cycle(_COLOURS), cycle(_HATCHES))):
        places = rows - 0.4 + (i + 0.5) * thickness
        look = {"color": colour, "hatch": hatch, "edgecolor": "white"}
        axes.barh(places, _floats(table, name), thickness, label=name, **look)
    axes.set_yticks(rows, map(str, table.column(x)))
    axes.invert_yaxis()
    axes.set_xlabel(y_label or (y[0] if len(y) == 1 else ""))
    _ticks(axes.xaxis, percent)
    axes.grid(axis="x", alpha=0.25)
    alt = say("Bar chart of {y} for each {x}.", y=", ".join(map(str, y)), x=x)
    return _finish(axes, caption, alt, len(y) > 1)


def scatter_chart(table: Table, x: str, y: str, *, group: str | None = None, caption: str) -> Chart:
    """Column `y` against column `x`, with a colour and a shape for each value of `group`."""
    groups = np.array([str(g) for g in table.column(group)] if group else [""] * len(table.rows))
    axes, xs, ys = _axes(), np.array(_floats(table, x)), np.array(_floats(table, y))
    for name, colour, marker in zip(dict.fromkeys(groups), cycle(_COLOURS), cycle(_MARKERS)):
        axes.scatter(xs[groups == name], ys[groups == name], 24, colour, marker=marker, label=name)
    axes.set(xlabel=x, ylabel=y)
    axes.grid(alpha=0.25)
    return _finish(axes, caption, say("Scatter chart of {y} against {x}.", x=x, y=y), bool(group))
