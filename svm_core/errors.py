"""Every way in which a question can go unanswered. Each message names the way out."""

from svm_core.arrays import Array


class SVMError(ValueError):
    """Base of the library's errors."""


class BadData(SVMError):
    """The input is not a classification problem as it stands."""


class BadFormula(BadData):
    """A typed formula cannot be used. `span` is the part of `text` that is at fault."""

    def __init__(self, text: str, span: tuple[int, int], cause: str) -> None:
        start, end = span
        where = f"at “{text[start:end]}” (character {start + 1})" if end > start else "at its end"
        super().__init__(f"In “{text}”, {where}: {cause}")
        self.text, self.span, self.cause = text, span, cause

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self.text, self.span, self.cause)


class Undefined(BadFormula):
    """A part of a typed formula has no finite value at the points `rows`."""

    def __init__(self, text: str, span: tuple[int, int], cause: str, rows: list[int]) -> None:
        super().__init__(text, span, cause)
        self.rows = rows

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self.text, self.span, self.cause, self.rows)


class NotSeparable(SVMError):
    """No hard margin exists, as verified in exact arithmetic.

    `witness` holds one weight for each point. The weights of each class sum to 1, and both
    classes average to the same point of feature space: Σ witnessₙ tₙ φ(xₙ) = 0. With no bias,
    that equation holds for weights that sum to 1 over all the points.
    """

    def __init__(self, witness: Array) -> None:
        super().__init__(
            "The classes overlap in this kernel's feature space, so the primal is infeasible and "
            "the dual is unbounded. Use a soft margin (a finite C). A richer kernel may help too, "
            "unless points of opposite classes lie in one place."
        )
        self.witness = witness

    def __reduce__(self) -> tuple[type, tuple[Array]]:
        return type(self), (self.witness,)


class NotPositiveDefinite(SVMError):
    """The kernel is no dot product on these points.

    `eigenvalues` are those of the Gram matrix, which is centred if the problem has a bias.
    """

    def __init__(self, eigenvalues: Array) -> None:
        super().__init__(
            f"The Gram matrix has a negative eigenvalue ({eigenvalues.min():.3g}), so this "
            "is no valid kernel on these points. Choose another, or use repair(kernel, X)."
        )
        self.eigenvalues = eigenvalues

    def __reduce__(self) -> tuple[type, tuple[Array]]:
        return type(self), (self.eigenvalues,)


class PrecisionLimit(SVMError):
    """An answer may exist, but float64 cannot certify it."""

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(f"{cause} {advice}".strip())
        self.cause = cause


class ResourceLimit(PrecisionLimit):
    """An answer would take more time or memory than the stated limits allow."""


class OutOfTime(ResourceLimit):
    """Unlike every other refusal, this one depends on the machine and not on the problem alone."""

    def __init__(self, seconds: float) -> None:
        super().__init__(
            f"No certified answer within {seconds:g} seconds.",
            "Use fewer points, a smaller C or a smoother kernel.",
        )
        self.seconds = seconds

    def __reduce__(self) -> tuple[type, tuple[float]]:
        return type(self), (self.seconds,)
