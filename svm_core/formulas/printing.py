"""A formula's tree as plain text, as LaTeX and as numpy. No typed character is copied into them."""

from collections.abc import Mapping
from dataclasses import dataclass

from svm_core.formulas.evaluating import as_float
from svm_core.formulas.tree import Node
from svm_core.numerals import SUBSCRIPTS, SUPERSCRIPTS, decimal, number

SUM, NEGATIVE, PRODUCT, POWER, ATOM = range(5)  # how tightly each binds
DIGITS = 12

Form = tuple[str, int, tuple[int, ...]]  # a template, how it binds, and how each part must bind


@dataclass(frozen=True)
class Style:
    forms: Mapping[str, Form]
    function: str  # the template for any other operation, from its name and its parts
    brackets: str = "({})"


_SHARED: dict[str, Form] = {
    "+": ("{} + {}", SUM, (SUM, PRODUCT)),
    "-": ("{} - {}", SUM, (SUM, PRODUCT)),
    "negative": ("-{}", NEGATIVE, (PRODUCT,)),
}
TEXT = Style(
    _SHARED
    | {
        "*": ("{}·{}", PRODUCT, (NEGATIVE, POWER)),
        "beside": ("{}{}", PRODUCT, (NEGATIVE, POWER)),
        "/": ("{}/{}", PRODUCT, (NEGATIVE, POWER)),
        "^": ("{}^{}", POWER, (ATOM, ATOM)),
        "sqrt": ("√{}", POWER, (ATOM,)),
        "abs": ("|{}|", ATOM, (SUM,)),
        "norm": ("‖{}‖", ATOM, (SUM,)),
        "pi": ("π", ATOM, ()),
        "e": ("e", ATOM, ()),
    },
    "{}({})",
)
LATEX = Style(
    _SHARED
    | {
        "*": (r"{}\cdot {}", PRODUCT, (NEGATIVE, POWER)),
        "beside": (r"{}\,{}", PRODUCT, (NEGATIVE, POWER)),
        "/": (r"\frac{{{}}}{{{}}}", POWER, (SUM, SUM)),
        "^": ("{}^{{{}}}", POWER, (ATOM, SUM)),
        "sqrt": (r"\sqrt{{{}}}", POWER, (SUM,)),
        "abs": (r"\left|{}\right|", ATOM, (SUM,)),
        "norm": (r"\left\|{}\right\|", ATOM, (SUM,)),
        "pi": (r"\pi", ATOM, ()),
        "e": ("e", ATOM, ()),
    },
    r"\operatorname{{{}}}\left({}\right)",
    r"\left({}\right)",
)
NUMPY = Style(
    _SHARED
    | {
        "*": ("{} * {}", PRODUCT, (NEGATIVE, POWER)),
        "/": ("{} / {}", PRODUCT, (NEGATIVE, POWER)),
        "^": ("{} ** {}", POWER, (ATOM, ATOM)),
        "dot": ("np.sum({} * {}, axis=0)", ATOM, (NEGATIVE, POWER)),
        "squared length": ("np.sum({} ** 2, axis=0)", ATOM, (ATOM,)),
        "length": ("np.linalg.norm({}, axis=0)", ATOM, (SUM,)),
        "min": ("np.minimum({}, {})", ATOM, (SUM, SUM)),
        "max": ("np.maximum({}, {})", ATOM, (SUM, SUM)),
        "pi": ("np.pi", ATOM, ()),
        "e": ("np.e", ATOM, ()),
    },
    "np.{}({})",
)


def as_text(node: Node) -> str:
    return _printed(node, TEXT)[0].replace("-", "−")


def as_latex(node: Node) -> str:
    return _printed(node, LATEX)[0]


def as_numpy(node: Node) -> str:
    """The node must be resolved. In the code, x[0] is the first coordinate of x."""
    return _printed(node, NUMPY)[0]


def _printed(node: Node, style: Style) -> tuple[str, int]:
    """The text, and how tightly it binds."""
    if node.op == "number":
        return _number(node, style)
    if node.op in ("x", "z"):
        index = str(node.value)
        if style is NUMPY:
            return node.op + f"[{node.value - 1}]" * bool(node.value), ATOM
        lowered = f"_{{{index}}}" if style is LATEX else index.translate(SUBSCRIPTS)
        return node.op + lowered * bool(node.value), ATOM
    parts = [_printed(part, style) for part in node.parts]
    op = "beside" if style is not NUMPY and _needs_no_sign(node) else node.op
    if op not in style.forms:
        return style.function.format(op, ", ".join(text for text, _ in parts)), ATOM
    template, binding, needed = style.forms[op]
    texts = [
        text if binds >= least else style.brackets.format(text)
        for (text, binds), least in zip(parts, needed, strict=True)
    ]
    if style is TEXT and op == "^" and texts[1].isdigit():
        return texts[0] + texts[1].translate(SUPERSCRIPTS), POWER
    return template.format(*texts), binding


def _number(node: Node, style: Style) -> tuple[str, int]:
    value = as_float(node.value)
    if style is NUMPY:
        text = repr(value)
    else:
        write = decimal if 10**DIGITS % node.value.denominator == 0 else number
        text = write(value, DIGITS, latex=style is LATEX)
    return text, ATOM if text.replace(".", "").isdigit() else NEGATIVE


def _needs_no_sign(node: Node) -> bool:
    """As in 2x₁ and x₁x₂, but not in x·z or 2·3."""
    if node.op != "*" or node.parts[0].op not in ("number", "x", "z", "*"):
        return False
    left, right = node.parts
    first = right.parts[0] if right.op == "^" else right
    is_coordinate = first.op in ("x", "z") and (first.value > 0 or left.op == "number")
    return is_coordinate and not any(part.op == "/" for part in left)
