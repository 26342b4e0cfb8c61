"""Short messages to the learner, under a cell."""

from html import escape

from IPython.display import display

_COLOURS = {"good": "#009E73", "bad": "#D55E00", "plain": "#8a949e"}


def boxed(heading: str, words: str, tone: str) -> str:
    """The text keeps the theme's colour, so that it reads on light and dark alike."""
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:4px solid {_COLOURS[tone]};'
        f'padding:4px 12px;margin:4px 0"><b>{escape(heading)}</b> {escape(words)}</div>'
    )


def show_note(heading: str, words: str, tone: str) -> None:
    display(
        {"text/html": boxed(heading, words, tone), "text/plain": f"{heading} {words}"}, raw=True
    )


def show_markdown(text: str) -> None:
    display({"text/markdown": text, "text/plain": text}, raw=True)
