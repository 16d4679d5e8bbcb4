"""From text to trees, by recursive descent. It reads what books print, such as √2 x₁x₂²."""

import re
import unicodedata
from dataclasses import dataclass, replace
from fractions import Fraction

from svm_core.errors import BadFormula
from svm_core.formulas.tree import Node

MAX_LENGTH = 300
MAX_NESTING = 25
MAX_EXPONENT = 300  # of a number such as 1e300

OF_ONE = ("sqrt", "exp", "log", "sin", "cos", "tanh", "tan", "abs", "norm", "sign")
OF_TWO = ("min", "max", "dot")
BRACKETS = {"(": ")", "[": "]", "{": "}", "<": ">"}
BARS = {"|": "abs", "‖": "norm"}

# Each of these keeps the text's length, so that a message can point into what was typed.
_PLAIN = str.maketrans("−–×·⋅∙•÷⁄⟨⟩∥′’₀₁₂₃₄₅₆₇₈₉", "--*****//<>‖''0123456789")
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_SYNONYMS = {"**": "^", ".": "*", "√": "sqrt", "ln": "log", "π": "pi"}
_LEFT_SIDE = re.compile(r"(?i)\s*(φ|ϕ|phi|k|w|b)\s*(\([^()=]*\))?\s*=")
_TOKEN = re.compile(
    r"(?P<skipped>[\s\u00a0\u2009\u202f]+|\^T(?!an)|ᵀ)"
    r"|(?P<fraction>[0-9]*[¼-¾⅐-⅞])"
    r"|(?P<number>([0-9]+\.[0-9]+|[0-9]+(\.(?![xz(]))?|\.[0-9]+)(e[-+]?[0-9]+)?)"
    r"|(?P<raised>⁻?[⁰¹²³⁴-⁹]+)"
    r"|(?P<coordinate>(x'|[xz])(_?[0-9]+|_\{[0-9]+\})?'?)"
    rf"|(?P<symbol>{'|'.join(OF_ONE + OF_TWO)}|ln|pi|e|\*\*|[-+*/^.,√π|‖()\[\]{{}}<>])",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class Token:
    kind: str  # "number", "raised", "x", "z", "end", or the symbol itself
    span: tuple[int, int]
    value: Fraction = Fraction(0)


def parse(text: str, letters: str = "", single: bool = False) -> tuple[Node, ...]:
    """The formulas of a list with commas. `letters` are the points that they may speak of."""
    if len(text) > MAX_LENGTH:
        cause = f"A formula can have at most {MAX_LENGTH} characters. Shorten it."
        raise BadFormula(text[: MAX_LENGTH + 1], (MAX_LENGTH, MAX_LENGTH + 1), cause)
    items = _Parser(text, letters).whole()
    if single and len(items) > 1:
        raise BadFormula(text, items[1].span, "One value is needed here, not a list. Remove this.")
    return items


def _tokens(text: str, letters: str) -> list[Token]:
    plain, tokens = text.translate(_PLAIN), []
    at = left.end() if (left := _LEFT_SIDE.match(plain)) else 0
    while at < len(plain):
        found = _TOKEN.match(plain, at)
        if found is None:
            raise _unknown(text, at, letters)
        word, span, at = found[0].lower(), found.span(), found.end()
        match found.lastgroup:
            case "number":
                if abs(int(word.partition("e")[2] or 0)) > MAX_EXPONENT:
                    raise BadFormula(text, span, "This number is too large or too small.")
                tokens.append(Token("number", span, Fraction(word)))
            case "fraction":
                part = Fraction(unicodedata.numeric(word[-1])).limit_denominator(10)
                tokens.append(Token("number", span, int(word[:-1] or 0) + part))
            case "raised":
                tokens.append(Token("raised", span, Fraction(word.translate(_RAISED))))
            case "coordinate":
                letter, index = "z" if "'" in word else word[0], re.sub(r"\D", "", word)
                if letter not in letters:
                    raise _unknown(text, span[0], letters)
                if index and int(index) == 0:
                    raise BadFormula(text, span, "Coordinates are counted from 1, as in x1.")
                tokens.append(Token(letter, span, Fraction(index or 0)))
            case "symbol":
                tokens.append(Token(_SYNONYMS.get(word, word), span))
    return [*tokens, Token("end", (len(text), len(text)))]


def _unknown(text: str, at: int, letters: str) -> BadFormula:
    """Points at the whole word, if the unknown character is a letter of one."""
    words = (found.span() for found in re.finditer(r"[^\W\d_]+", text))
    span = next(((start, end) for start, end in words if start <= at < end), (at, at + 1))
    names = {"": "", "x": "the coordinates x1 and x2, ", "xz": "the points x and z, x1, z1, "}
    return BadFormula(
        text,
        span,
        f"This is not known here. Use numbers, {names[letters]}the signs + − * / ^, and the "
        "functions sqrt, abs, exp, log, sin, cos, tan, tanh, sign, min and max.",
    )


class _Parser:
    """Each method reads one level of the grammar, from the loosest binding to the tightest."""

    def __init__(self, text: str, letters: str) -> None:
        self.text, self.tokens = text, _tokens(text, letters)[::-1]
        self.open: list[str] = []  # what will close each bracket that is open now
        self.nesting = 0

    @property
    def next(self) -> Token:
        return self.tokens[-1]

    def fault(self, cause: str, span: tuple[int, int] | None = None) -> BadFormula:
        return BadFormula(self.text, span or self.next.span, cause)

    def whole(self) -> tuple[Node, ...]:
        items = self.items()
        if self.next.kind != "end":
            raise self.fault("This closes a bracket that was not opened. Remove it, or open one.")
        if len(items) == 1 and items[0].op == "list":
            items = items[0].parts
        for node in (node for item in items for node in item if node.op == "list"):
            raise self.fault("A list cannot be part of a formula. Remove its commas.", node.span)
        return items

    def items(self) -> tuple[Node, ...]:
        items = [self.sum()]
        while self.next.kind == ",":
            self.tokens.pop()
            items.append(self.sum())
        return tuple(items)

    def sum(self) -> Node:
        node = self.product()
        while self.next.kind in ("+", "-"):
            node = _joined(self.tokens.pop().kind, node, self.product())
        return node

    def product(self) -> Node:
        node = self.signed()
        while True:
            kind = self.next.kind
            if kind in ("*", "/"):
                node = _joined(self.tokens.pop().kind, node, self.signed())
            elif kind == "number":
                raise self.fault("Put a comma, or a sign such as + or *, before this number.")
            elif kind in ("+", "-", ",", "end", *BRACKETS.values(), *self.open[-1:]):
                return node
            else:  # as in 2x
                node = _joined("*", node, self.signed())

    def signed(self) -> Node:
        if self.nesting > MAX_NESTING:
            raise self.fault("The formula is nested too deeply here. Write it more simply.")
        self.nesting += 1
        if self.next.kind in ("+", "-"):
            sign, node = self.tokens.pop(), self.signed()
            if sign.kind == "-":
                node = Node("negative", (node,), span=(sign.span[0], node.span[1]))
        else:
            node = self.power()
        self.nesting -= 1
        return node

    def power(self) -> Node:
        node = self.atom()
        if self.next.kind == "raised":
            raised = self.tokens.pop()
            return _joined("^", node, Node("number", value=raised.value, span=raised.span))
        if self.next.kind == "^":
            self.tokens.pop()
            return _joined("^", node, self.signed())
        return node

    def atom(self) -> Node:
        token = self.next
        kind, start = token.kind, token.span[0]
        if kind in ("number", "x", "z", "pi", "e"):
            return Node(self.tokens.pop().kind, value=token.value, span=token.span)
        if kind in BRACKETS or kind in BARS:
            items, span = self.bracketed()
            if kind == "<" and len(items) == 2:
                return Node("*", items, span=span)
            inner = items[0] if len(items) == 1 else Node("list", items)
            if kind not in BARS:
                return replace(inner, span=span)
            if inner.op == "abs":  # ||x||
                return Node("norm", inner.parts, span=span)
            return Node(BARS[kind], (inner,), span=span)
        if kind not in OF_ONE + OF_TWO:
            raise self.fault("A number, a letter or an opening bracket is missing here.")
        self.tokens.pop()
        if self.next.kind in BRACKETS:
            items, (_, end) = self.bracketed()
        elif kind == "sqrt" and self.next.kind != "sqrt":  # √2x is √2 times x
            items = (self.atom(),)
            end = items[0].span[1]
        else:
            raise self.fault(f"Put brackets after this function, as in {kind}(…).", token.span)
        if len(items) != 1 + (kind in OF_TWO):
            needs = "two values, with a comma between them" if kind in OF_TWO else "one value"
            raise self.fault(f"The function {kind} takes {needs}.", (start, end))
        return Node("*" if kind == "dot" else kind, items, span=(start, end))

    def bracketed(self) -> tuple[tuple[Node, ...], tuple[int, int]]:
        opening = self.tokens.pop()
        self.open.append(BRACKETS.get(opening.kind, opening.kind))
        items = self.items()
        if self.next.kind != (closing := self.open.pop()):
            raise self.fault(f"This is never closed. Close it with {closing}.", opening.span)
        return items, (opening.span[0], self.tokens.pop().span[1])


def _joined(op: str, left: Node, right: Node) -> Node:
    return Node(op, (left, right), span=(left.span[0], right.span[1]))
