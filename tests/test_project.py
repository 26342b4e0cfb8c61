import ast
import re
import subprocess
import sys
import tomllib

import pytest

from tests.support import ROOT

LAYERS = [
    "data",
    "analysis",
    "studies",
    "plots",
    "reports",
    "widgets",
    "exercises",
    "teaching",
    "cli",
]
CONDA_NAMES = {"matplotlib": "matplotlib-base"}


def test_conda_environment_is_in_step_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = {"python" + project["requires-python"], "pip"}
    for requirement in project["dependencies"]:
        name, bound = re.fullmatch(r"([\w-]+)(.*)", requirement).groups()
        wanted.add(CONDA_NAMES.get(name, name) + bound)
    environment = (ROOT / "environment.yml").read_text(encoding="utf-8")
    listed = re.findall(r"^ +- ([^\s:]+)$", environment.split("dependencies:")[1], re.MULTILINE)
    assert set(listed) == wanted


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_imports_run_one_way(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    for path in (ROOT / "lessons_lib" / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("lessons_lib."):
                assert node.module.split(".")[1] in allowed, path


def test_the_command_imports_nothing_heavy():
    code = (
        "import sys, lessons_lib.cli; print({'numpy', 'pandas', 'jupyterlab'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda p: p.name
)
def test_manual_examples_run_and_links_lead_somewhere(page, tmp_path, monkeypatch):
    text = page.read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    variables = {}
    for example in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(example, variables)
    for link in re.findall(r"\]\(([^):#]+)[)#]", text):
        assert (page.parent / link).exists(), link
