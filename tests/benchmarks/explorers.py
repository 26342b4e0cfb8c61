"""From a key press to the new picture, in JupyterLab and Chromium."""

import tempfile
from pathlib import Path
from statistics import median

import nbformat

from lessons_lib.widgets.controls import Slider
from tests.browser.lab import Notebook, chromium, course_server
from tests.support import LESSONS, ROOT, run_lesson

PRESSES = 12
# The clock stops when a new <img> has loaded, or ipympl has painted its canvas.
STOPWATCH = """
window.laps = []; window.lapped = () => {}; let started = null;
const stop = () => {
  if (started) { laps.push(performance.now() - started); started = null; lapped() }
};
addEventListener('keydown', () => { started = performance.now() }, true);
document.addEventListener('load', e => e.target.tagName === 'IMG' && stop(), true);
const paint = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (...a) { paint.apply(this, a); stop() };
"""
# One promise, since polling would compete with the page that is being timed.
WAIT = """count => laps.length >= count || new Promise(done => {
  lapped = () => done(true); setTimeout(done, 10000, false)
})"""


def time_presses(page, control, keys, pause):
    control.focus()
    page.wait_for_timeout(400)
    page.evaluate("laps.length = 0")
    for count, key in enumerate(keys, 1):
        control.press(key)
        assert page.evaluate(WAIT, count), "no new picture came"
        page.wait_for_timeout(pause)
    return median(page.evaluate("laps")[1:])


def run(lessons=LESSONS):
    print(
        "| Explorer | Slider, ms | `interact` | ipympl | Other control, ms |\n|---|---|---|---|---|"
    )
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "course").mkdir()
        first = nbformat.v4.new_code_cell("from tests.benchmarks.redrawing import show")
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(
            cells=[first, nbformat.v4.new_code_cell("# case")], metadata=kernel
        )
        nbformat.write(notebook, scratch / "course" / "speed.ipynb")
        server = course_server(
            scratch, "start", scratch / "course", environment={"PYTHONPATH": str(ROOT)}
        )
        with chromium() as browser, server as address:
            page = browser.new_page(viewport={"width": 1280, "height": 900})
            page.add_init_script(STOPWATCH)
            lab = Notebook(page, address, "speed.ipynb")
            lab.run_all()
            for lesson in lessons:
                for number, explorer in enumerate(run_lesson(lesson).explorers):
                    print(compare(lab, lesson, number, explorer), flush=True)
            cell = lab.retype("# case", "import lessons_lib as ll; ll.widgets.own_data()  # case")
            refit = time_presses(page, cell.get_by_label("Standardise"), ["Space"] * 6, pause=700)
            print(f"| 15 `own_data` |  |  |  | {refit:.0f} |")


def compare(lab, lesson, number, explorer):
    def shown(way):
        cell = lab.retype("# case", f"show({lesson!r}, {number}, {way!r})  # case")
        lab.page.wait_for_timeout(300)
        lab.wait_until_idle()
        return cell.locator(".jp-OutputArea").first

    kinds = {isinstance(control, Slider) for control in explorer.controls.values()}
    row = ["", "", "", ""]
    if True in kinds:
        keys = ["ArrowRight", "ArrowLeft"] * (PRESSES // 2)
        ours, interact, ipympl = (
            time_presses(lab.page, shown(way).get_by_role("slider").first, keys, pause=60)
            for way in ("ours", "interact", "ipympl")
        )
        row[:3] = [f"{ours:.0f}", f"{interact / ours:.1f}×", f"{ipympl / ours:.1f}×"]
    if False in kinds:
        other = shown("ours").locator("button:not(.mod-active), input[type=checkbox]").first
        row[3] = f"{time_presses(lab.page, other, ['Space'] * 4, pause=700):.0f}"
    name = explorer.scene.__qualname__.split(".")[0]
    return f"| {lesson[:2]} `{name}` | {' | '.join(row)} |"
