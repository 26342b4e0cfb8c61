"""Self-contained HTML pages. Everything put into one is escaped."""

from functools import cache
from pathlib import Path

import jinja2

TEMPLATES = Path(__file__).with_name("templates")


@cache
def _environment(folder: Path) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([folder, TEMPLATES]),
        autoescape=True,
        trim_blocks=True,
        auto_reload=False,
    )
    environment.filters["number"] = lambda value: f"{round(value, 2):g}"
    return environment


def render(template: Path, **values: object) -> str:
    return _environment(template.parent).get_template(template.name).render(values)
