"""A formula as a tree of operations, and what each operation means in so many dimensions."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction

from svm_core.errors import BadFormula


@dataclass(frozen=True)
class Node:
    """`op` is "number", a letter such as "x" or "pi", an operator, or a function's name."""

    op: str
    parts: tuple[Node, ...] = ()
    value: Fraction = Fraction(0)  # of a number; or which coordinate, with 0 for the whole point
    span: tuple[int, int] = field(default=(0, 0), compare=False)  # where it stands in the text

    def __iter__(self) -> Iterator[Node]:
        """Every node, each after its parts."""
        for part in self.parts:
            yield from part
        yield self


def resolved(text: str, node: Node, dimensions: int) -> Node:
    """The same formula, with a product of two points as "dot", and a point's size as "length"."""

    def not_a_number(part: Node) -> BadFormula:
        return BadFormula(
            text,
            part.span,
            f"This stands for a point with {dimensions} coordinates, but one number is needed "
            "here. Use a coordinate such as x1, a dot product such as x·x, or a length such as "
            "|x|.",
        )

    def visit(node: Node) -> tuple[Node, bool]:
        """The resolved node, and whether it is a vector."""
        if node.op in ("x", "z"):
            if node.value > dimensions:
                have = "only one coordinate" if dimensions == 1 else f"{dimensions} coordinates"
                raise BadFormula(text, node.span, f"The points have {have}, so this is unknown.")
            if dimensions == 1:
                return replace(node, value=Fraction(1)), False
            return node, node.value == 0
        visited = [visit(part) for part in node.parts]
        node = replace(node, parts=tuple(part for part, _ in visited))
        match node.op, [is_vector for _, is_vector in visited]:
            case "*", [True, True]:
                return replace(node, op="dot"), False
            case "abs" | "norm", [is_vector]:
                return replace(node, op="length" if is_vector else "abs"), False
            case "^", [False, False] if node.parts[0].op == "length" and node.parts[1] == TWO:
                return replace(node, op="squared length", parts=node.parts[0].parts), False
            case _, vectors if not any(vectors):
                return node, False
            case ("+" | "-", [True, True]) | ("/", [True, False]) | ("*" | "negative", _):
                return node, True
        raise not_a_number(next(part for part, is_vector in visited if is_vector))

    whole, is_vector = visit(node)
    if is_vector:
        raise not_a_number(whole)
    return whole


TWO = Node("number", value=Fraction(2))
