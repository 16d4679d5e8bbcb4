"""The value of a resolved formula at many points at once, in float64 or in exact numbers.

A vector has its coordinates along a first axis, which a number lacks. So the two broadcast.
"""

import math
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from svm_core.errors import BadFormula
from svm_core.formulas.parsing import parse
from svm_core.formulas.tree import Node, resolved

_MIXED_NUMBER = re.compile(r"\s*([-−–+]?)\s*([0-9]+)\s+([0-9]+ ?[/⁄] ?[0-9]+|[¼-¾⅐-⅞])\s*")

CONSTANTS = {"pi": math.pi, "e": math.e}
OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "dot": lambda u, v: np.multiply(u, v).sum(axis=0),
    "squared length": lambda v: np.multiply(v, v).sum(axis=0),
    "length": lambda v: np.sqrt(np.multiply(v, v).sum(axis=0)),
    "min": np.minimum,
    "max": np.maximum,
    **{
        name: getattr(np, name)
        for name in ("negative", "abs", "sqrt", "exp", "log", "sin", "cos", "tan", "tanh", "sign")
    },
}


def as_float(value: Fraction) -> float:
    return float(value) if abs(value) < 1e308 else math.inf


def value_of(
    node: Node, points: Mapping[str, Any], number: Callable[[Fraction], Any] = as_float
) -> Any:
    """`points` holds x and z, and `number` makes the kind of number that they are made of."""
    if node.op == "number":
        return number(node.value)
    if node.op in CONSTANTS:
        return CONSTANTS[node.op]
    if node.op in points:
        return points[node.op][int(node.value) - 1] if node.value else points[node.op]
    with np.errstate(all="ignore"):
        return OPERATIONS[node.op](*(value_of(part, points, number) for part in node.parts))


def first_undefined(node: Node, points: Mapping[str, Any]) -> Node:
    """The innermost part that keeps this formula from having a finite value."""
    for part in node.parts:
        if not np.isfinite(value_of(part, points)).all():
            return first_undefined(part, points)
    return node


def typed_numbers(text: str) -> list[float]:
    """A list such as (1/2, −√2). Where semicolons separate it, a comma is a decimal mark."""
    return _numbers(text, text.translate(str.maketrans(",;", ".,")) if ";" in text else text)


def typed_number(text: str) -> float:
    """One number, such as 0.5, 0,5, 1/2, 1 1/2 or √2/4."""
    if mixed := _MIXED_NUMBER.fullmatch(text):
        sign, whole, part = mixed.groups()
        text = f"{sign}({whole} + {part})"
    return _numbers(text, text.replace(",", "."))[0]


def _numbers(text: str, with_points: str) -> list[float]:
    try:
        nodes = [resolved(text, node, 1) for node in parse(with_points)]
    except BadFormula as error:
        raise BadFormula(text[: len(error.text)], error.span, error.cause) from None
    values = [float(value_of(node, {})) + 0 for node in nodes]
    for node, value in zip(nodes, values, strict=True):
        if not math.isfinite(value):
            raise BadFormula(text, first_undefined(node, {}).span, "This has no finite value.")
    return values
