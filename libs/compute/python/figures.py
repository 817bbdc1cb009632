"""Turns whatever a block shows, saves or leaves open into PNG images."""

import base64
import io
import logging
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.container import Container
from matplotlib.figure import Figure
from matplotlib.text import Text

MAX_FIGURES = 6
MAX_PIXELS = 1600
MAX_BYTES = 750_000
DPI = 144

SAVE = Figure.savefig


class Figures:
    def __init__(self, font: str) -> None:
        logging.getLogger("matplotlib").setLevel(logging.ERROR)
        self.families = [add_cjk_font(font), "DejaVu Sans"]
        self.drawn: dict[Figure, dict[str, str]] = {}
        self.left_out = 0
        matplotlib.rcParams.update({"font.family": self.families, "figure.figsize": (8, 5)})
        plt.show = lambda *_, **__: self.keep_open_figures()
        Figure.savefig = Figure.show = lambda figure, *_, **__: self.keep(figure)

    def take(self) -> dict[str, Any]:
        self.keep_open_figures()
        taken = {"figures": list(self.drawn.values()), "figuresLeftOut": self.left_out}
        self.drawn, self.left_out = {}, 0
        return taken

    def is_drawing(self, value: Any) -> bool:
        """Whether this is what a plotting call returns, which nobody wants printed."""
        if isinstance(value, (Artist, Container)):
            return True
        if isinstance(value, dict):
            value = list(value.values())
        if isinstance(value, np.ndarray) and value.dtype == object:
            value = list(value.flat)
        return isinstance(value, (list, tuple)) and any(self.is_drawing(part) for part in value[:10])

    def keep_open_figures(self) -> None:
        for number in plt.get_fignums():
            self.keep(plt.figure(number))

    def keep(self, figure: Figure) -> None:
        if figure.axes and (figure in self.drawn or len(self.drawn) < MAX_FIGURES):
            self.drawn[figure] = {"title": title_of(figure), "png": base64.b64encode(self.render(figure)).decode()}
        elif figure.axes:
            self.left_out += 1
        plt.close(figure)

    def render(self, figure: Figure) -> bytes:
        # Models ask for SimHei or Arial out of habit, and a style resets the font. Either would draw boxes.
        matplotlib.rcParams["font.family"] = self.families
        for text in figure.findobj(Text):
            text.set_fontfamily(self.families)
        dpi = min(DPI, MAX_PIXELS / max(figure.get_size_inches()))
        while True:
            image = io.BytesIO()
            SAVE(figure, image, format="png", dpi=dpi, bbox_inches="tight")
            if image.tell() <= MAX_BYTES:
                return image.getvalue()
            dpi *= 0.7


def add_cjk_font(path: str) -> str:
    """Returns its family. A collection has one for each region, of which Simplified Chinese is taken."""
    fonts = font_manager.fontManager
    known = len(fonts.ttflist)
    fonts.addfont(path)
    names = [font.name for font in fonts.ttflist[known:]]
    return next((name for name in names if name.endswith(" SC")), names[0])


def title_of(figure: Figure) -> str:
    titles = [axes.get_title() for axes in figure.axes]
    overall = figure.get_suptitle()
    # pandas puts this over every box plot.
    if not overall.startswith("Boxplot grouped by"):
        titles.insert(0, overall)
    return next((title for title in titles if title), overall)[:200]
