"""What the classes, the machines that part them, and the multipliers are called."""

from svm_core.files.reading.cells import is_number
from svm_core.numerals import SUBSCRIPTS
from svm_core.theory.multiclass import Machine
from svm_ui.state.scene import MAX_CLASSES, Scene

LETTERS = "ABCDEF"


def given_names(scene: Scene, many: bool) -> list[str]:
    """The visitor's names, which may be empty. With two sides, all classes but the first are −1."""
    given = [*scene.classes, *[""] * MAX_CLASSES][:MAX_CLASSES]
    return given if many else [given[0], "the rest" if (scene.labels > 1).any() else given[1]]


def class_names(scene: Scene, many: bool) -> list[str]:
    signs = LETTERS if many else ("+1", "−1")
    return list(map(_titled, signs, given_names(scene, many), strict=False))


def _titled(sign: str, name: str) -> str:
    if name in ("", sign):
        return sign
    return f"{sign} (class {name})" if is_number(name) else f"{sign} {name}"


def machine_name(machine: Machine) -> str:
    other = "rest" if machine.negative is None else LETTERS[machine.negative]
    return f"{LETTERS[machine.positive]}–{other}"


def multiplier_name(point: int) -> str:
    return "@a" + str(point + 1).translate(SUBSCRIPTS)
