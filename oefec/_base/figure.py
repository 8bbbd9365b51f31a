"""Matplotlib's figure, which takes a while to load."""

import io

from matplotlib.figure import Figure


class ShownFigure(Figure):
    def _repr_png_(self) -> bytes:
        """Jupyter shows a plain Figure only after pyplot was used."""
        self.savefig(image := io.BytesIO(), format="png")
        return image.getvalue()
