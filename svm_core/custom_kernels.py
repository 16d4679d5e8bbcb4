"""The user's own feature map φ or kernel k, typed as a formula or given as a function."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from svm_core.arrays import Array
from svm_core.errors import BadData, Undefined
from svm_core.formulas.evaluating import first_undefined, value_of
from svm_core.formulas.parsing import parse
from svm_core.formulas.printing import as_latex, as_numpy, as_text
from svm_core.formulas.tree import Node, resolved
from svm_core.kernels import Kernel
from svm_core.numerals import coordinates
from svm_core.numerics.batches import in_batches
from svm_core.numerics.budget import checkpoint
from svm_core.surds import Inexact, Surd, as_stored

GramFunction = Callable[[Array, Array], ArrayLike]
KernelLike = Kernel | GramFunction

MAY_OVERLAP = "another kernel, since the classes may overlap in this one's feature space"


def exactly(node: Node, points: dict[str, Any], shape: tuple[int, ...]) -> Any:
    """A formula's values as surds, at points made of surds. It raises `Inexact` if they are not."""
    try:
        values = np.broadcast_to(value_of(node, points, Surd.of), shape)
    except TypeError, AttributeError:  # numpy looked for a method such as Surd.exp
        raise Inexact from None
    return np.frompyfunc(Surd.of, 1, 1)(values)


@dataclass(frozen=True)
class FeatureMap(Kernel):
    """k(x, z) = φ(x)·φ(z), for φ as a list of formulas, or as a function of the n × d array."""

    phi: str | Callable[[Array], ArrayLike]

    name = "map"
    formula = "φ(x)·φ(z)"
    latex = r"\phi(\mathbf x)\cdot\phi(\mathbf z)"
    advice = "features of a more equal size"
    always_valid = True

    def __post_init__(self) -> None:
        if not (self.nodes or callable(self.phi)):
            raise BadData(f'A feature map is a formula such as "x1, x2^2", not {self.phi!r}.')

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """One for each typed feature."""
        return parse(self.phi, "x") if isinstance(self.phi, str) else ()

    @property
    def listed_latex(self) -> str:
        return r"\left(" + r",\ ".join(map(as_latex, self.nodes)) + r"\right)"

    def _resolved(self, dimensions: int) -> list[Node]:
        return [resolved(str(self.phi), node, dimensions) for node in self.nodes]

    def code(self, dimensions: int) -> str:
        if not self.nodes:
            return super().code(dimensions)
        listed = "".join(f"    {as_numpy(node)},\n" for node in self._resolved(dimensions))
        return (
            f"x = X.T  # so x[0] is each point's first coordinate\nfeatures = [\n{listed}]\n"
            "Phi = np.column_stack([np.broadcast_to(each, len(X)) for each in features])\n"
            "K = Phi @ Phi.T"
        )

    def check(self, X: Array, points: Array) -> None:
        is_undefined = ~np.isfinite(self.features(X))
        if not is_undefined.any():
            return
        n, k = np.argwhere(is_undefined)[0]
        cause = f"has no finite value at {coordinates(X[n])}. Change it, or move that point."
        if not isinstance(self.phi, str):
            raise BadData(f"The feature map {cause}")
        part = first_undefined(self._resolved(X.shape[1])[k], {"x": X[n]})
        raise Undefined(self.phi, part.span, f"This {cause}", [int(n)])

    def gram(self, A: Array, B: Array) -> Array:
        return cast(Array, self.features(A) @ self.features(B).T)

    def feature_count(self, dimensions: int) -> float:
        """A function is asked about one point, to see how many features it gives."""
        return len(self.nodes) or self.features(np.ones((1, dimensions))).shape[1]

    def features(self, X: Array) -> Array:
        if isinstance(self.phi, str):
            columns = [value_of(node, {"x": X.T}) for node in self._resolved(X.shape[1])]
            return np.column_stack([np.broadcast_to(each, len(X)) for each in columns])
        Phi = np.asarray(self.phi(X.copy()), dtype=float)
        if Phi.shape[:1] != (len(X),) or Phi.ndim > 2 or 0 in Phi.shape[1:]:
            raise BadData(
                f"The feature map must return a row for each point. For points of shape {X.shape}, "
                f"it returned shape {Phi.shape}."
            )
        return Phi if Phi.ndim == 2 else Phi[:, None]

    def exact_features(self, X: Any) -> Any:
        """For points made of surds."""
        if not self.nodes:
            raise Inexact
        nodes = self._resolved(X.shape[1])
        return np.column_stack([exactly(node, {"x": X.T}, (len(X),)) for node in nodes])

    def exact_rows(self, X: Array) -> Any:
        """A feature that is not exact, such as exp(x1), counts as float64 computed it."""
        rows, points = as_stored(self.features(X)), {"x": as_stored(X).T}
        for k, node in enumerate(self._resolved(X.shape[1])):
            with suppress(Inexact):
                rows[:, k] = exactly(node, points, (len(X),))
        return rows


@dataclass(frozen=True)
class KernelFormula(Kernel):
    """k(x, z), typed as a formula in x and z. It need not be valid."""

    text: str

    name = "formula"
    advice = MAY_OVERLAP

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise BadData(f'A kernel\'s formula is text such as "(x·z + 1)^2", not {self.text!r}.')
        self.node  # noqa: B018  (a mistake is reported at once)

    @cached_property
    def node(self) -> Node:
        return parse(self.text, "xz", single=True)[0]

    @property
    def formula(self) -> str:
        return as_text(self.node)

    @property
    def latex(self) -> str:
        return as_latex(self.node)

    def code(self, dimensions: int) -> str:
        value = as_numpy(resolved(self.text, self.node, dimensions))
        return (
            "x, z = X.T[:, :, None], X.T[:, None, :]  # so x[0] is each point's first coordinate\n"
            f"K = np.zeros((len(X), len(X))) + ({value})"
        )

    def check(self, X: Array, points: Array) -> None:
        for n, m in np.argwhere(~np.isfinite(self.gram(X, points)))[:1]:
            node = resolved(self.text, self.node, X.shape[1])
            raise Undefined(
                self.text,
                first_undefined(node, {"x": X[n], "z": points[m]}).span,
                f"This has no finite value for x = {coordinates(X[n])} and z = "
                f"{coordinates(points[m])}. Change it, or move a point.",
                sorted({int(n), int(m)}) if points is X else [int(n)],
            )

    def gram(self, A: Array, B: Array) -> Array:
        node = resolved(self.text, self.node, A.shape[1])

        def rows(part: Array) -> Array:
            checkpoint.get()()  # a long formula takes seconds, and a newer question may be waiting
            return np.broadcast_to(value_of(node, _pairs(part, B)), (len(part), len(B)))

        return in_batches(rows, A, B.size)

    def exact_gram(self, X: Any) -> Any:
        """For points made of surds."""
        node = resolved(self.text, self.node, X.shape[1])
        return exactly(node, _pairs(X, X), (len(X), len(X)))

    def exact_rows(self, X: Array) -> Any:
        """For a valid kernel, Σ cₙφ(xₙ) is 0 just when Kc is."""
        with suppress(Inexact):
            return self.exact_gram(as_stored(X))
        return None


def _pairs(A: Any, B: Any) -> dict[str, Any]:
    return {"x": A.T[:, :, None], "z": B.T[:, None, :]}


@dataclass(frozen=True)
class KernelFunction(Kernel):
    """A function that gives the Gram matrix of two arrays of points. It need not be valid."""

    function: GramFunction

    name = "given"
    advice = MAY_OVERLAP

    def check(self, X: Array, points: Array) -> None:
        for n, m in np.argwhere(~np.isfinite(self.gram(X, points)))[:1]:
            raise BadData(
                f"The kernel has no finite value for x = {coordinates(X[n])} and z = "
                f"{coordinates(points[m])}. Change it, or move a point."
            )

    def gram(self, A: Array, B: Array) -> Array:
        if min(len(A), len(B)) == 0:
            return np.zeros((len(A), len(B)))
        try:
            K = np.array(self.function(A.copy(), B.copy()), dtype=float)
        except (TypeError, ValueError) as error:
            raise BadData(
                "A kernel function takes two arrays of points, with a row for each, and returns "
                f"their Gram matrix. This one failed: {error}"
            ) from error
        if K.shape != (len(A), len(B)):
            raise BadData(
                f"A kernel function must return a Gram matrix. For {len(A)} and {len(B)} points it "
                f"returned shape {K.shape}, not {(len(A), len(B))}."
            )
        return K

    def exact_rows(self, X: Array) -> Any:
        """The kernel is whatever the function computed."""
        return as_stored(self.gram(X, X))


def as_kernel(given: object) -> Kernel:
    if isinstance(given, Kernel):
        return given
    if callable(given) and not isinstance(given, type):
        return KernelFunction(given)
    raise BadData(
        "The kernel must be one such as Linear() or Gaussian(1.0), or a function of two arrays, "
        f"not {given!r}."
    )
