"""Runs in the benchmark's kernel: one explorer's scene, shown in three ways."""

import ipywidgets
from IPython.display import display
from matplotlib import pyplot

from lessons_lib.plots.pen import Pen
from lessons_lib.widgets.controls import Slider
from lessons_lib.widgets.explorer import Explorer
from tests.support import run_lesson


def show(lesson, number, way):
    pyplot.switch_backend("module://matplotlib_inline.backend_inline")
    original = run_lesson(lesson).explorers[number]
    explorer = Explorer(original.scene, original.description, **original.controls)
    if way == "ours":
        display(explorer)
        return
    name, control = next((n, c) for n, c in explorer.controls.items() if isinstance(c, Slider))
    choices, sliders = explorer.settings(sliders=False), explorer.settings(sliders=True)
    slider = control.widget()

    if way == "interact":

        def redraw(value):
            figure = pyplot.figure(figsize=(9, 4), dpi=100)
            print(explorer.scene(figure, **choices)(**sliders | {name: value}))
            pyplot.show()

        ipywidgets.interact(redraw, value=slider)
        return

    pyplot.switch_backend("module://ipympl.backend_nbagg")
    with pyplot.ioff():
        figure = pyplot.figure(figsize=(9, 4), dpi=100)
    move, readout = explorer.scene(figure, **choices), ipywidgets.HTML()
    moving = figure.findobj(lambda artist: artist.get_animated())
    for artist in moving:
        artist.set_animated(False)

    def update(_change=None):
        for artist in moving:
            if isinstance(artist, Pen):
                artist.strokes.clear()
        readout.value = move(**sliders | {name: slider.value})
        figure.canvas.draw_idle()

    update()
    slider.observe(update, "value")
    display(ipywidgets.VBox([slider, figure.canvas, readout]))
