"""What an explorer can be steered with. All of them work from the keyboard."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets
import numpy as np

_WHOLE_LABEL = {"description_width": "initial"}


@dataclass(frozen=True)
class Slider:
    label: str
    low: float
    high: float
    step: float
    start: float

    @property
    def values(self) -> list[float]:
        steps = np.arange(round((self.high - self.low) / self.step) + 1)
        return (self.low + self.step * steps).round(9).tolist()

    def widget(self) -> Any:
        whole = isinstance(self.step, int)
        return (ipywidgets.IntSlider if whole else ipywidgets.FloatSlider)(
            value=self.start,
            min=self.low,
            max=self.high,
            step=self.step,
            description=self.label,
            style=_WHOLE_LABEL,
            layout={"width": f"{max(420, 290 + 7 * len(self.label))}px"},
        )


@dataclass(frozen=True)
class Choice:
    label: str
    values: Sequence[Any]
    first: int = 0

    @property
    def start(self) -> Any:
        return self.values[self.first]

    def widget(self) -> Any:
        # Buttons show a room every option, and JupyterLab takes a closed menu's arrow keys.
        few = len(self.values) <= 8
        widget = (ipywidgets.ToggleButtons if few else ipywidgets.Dropdown)(
            options=list(self.values),
            index=self.first,
            description=self.label,
            style=_WHOLE_LABEL,
            layout={"width": "auto", "margin": "2px 16px 2px 2px", "display": "flex"},
        )
        if few:
            widget.style.button_width = "auto"
            widget.add_class("pca-choice")
        return widget


@dataclass(frozen=True)
class Switch:
    label: str
    start: bool = False
    values = (False, True)

    def widget(self) -> Any:
        return ipywidgets.Checkbox(
            value=self.start,
            description=self.label,
            indent=False,
            layout={"width": "auto", "margin": "2px 14px 2px 2px"},
        )


Control = Slider | Choice | Switch
