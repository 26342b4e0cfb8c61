"""A solution function, turned into the code that a learner would type."""

import ast
import inspect
import textwrap

from lessons_lib.exercises.mechanism.judging import Recipe, parameters


def _body(solution: Recipe) -> list[str]:
    source = textwrap.dedent(inspect.getsource(solution))
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    docstring = definition.body[0]
    return source.splitlines()[docstring.end_lineno :]


def as_definition(solution: Recipe) -> str:
    return "\n".join(
        [f"def {solution.__name__}({', '.join(parameters(solution))}):", *_body(solution)]
    )


def as_assignment(solution: Recipe) -> str:
    lines = textwrap.dedent("\n".join(_body(solution)))
    return ("\n" + lines).replace("\nreturn ", f"\n{solution.__name__} = ").strip()
