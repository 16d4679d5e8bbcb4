"""The controls of the machine itself: its kernel, its margin, and standardising."""

from dataclasses import fields
from string import Template

from svm_core import Gaussian, Kernel
from svm_core.kernels import KERNELS
from svm_core.numerals import decimal
from svm_ui.drawing.controls import (
    Button,
    Buttons,
    Control,
    Formula,
    Slider,
    Switch,
    Typed,
    even_stops,
    log_stops,
)
from svm_ui.drawing.markup import maths_html
from svm_ui.drawing.notation import Notation
from svm_ui.drawing.picture import Picture
from svm_ui.state.messages import Patch
from svm_ui.state.scene import Scene, scaling_patch

KERNEL = "kernel"  # the name of the control that chooses it
SOFTEN = Patch(scene={"hard": False})


def parameter_sliders(notation: Notation, kernel: Kernel) -> list[Control]:
    if isinstance(kernel, Gaussian) and notation.uses_gamma:
        sigmas = [(2 * gamma) ** -0.5 for gamma in log_stops(0.005, 5000, 20)]
        return [Slider("sigma", "scene", "γ", sigmas, kernel.sigma, decimal(kernel.gamma))]
    sliders: list[Control] = []
    for each in fields(kernel):
        label, low, high, step = each.metadata.values()
        stops = even_stops(low, high, step) if step else log_stops(low, high)
        typed = Typed(low, high if step else 1e6, 1 if step == 1 else "any")
        value = kernel.parameters[each.name]
        sliders.append(Slider(each.name, "scene", label, stops, value, f"{value:.6g}", typed))
    return sliders


def gaussian_parameter(notation: Notation, kernel: Gaussian) -> float:
    """The value of what the notation calls @σ."""
    return kernel.gamma if notation.uses_gamma else kernel.sigma


def kernel_text(notation: Notation, kernel: Kernel) -> str:
    if isinstance(kernel, Gaussian) and notation.uses_gamma:
        return f"exp(−{decimal(kernel.gamma)} ‖x − z‖²)"
    values = {name: decimal(value) for name, value in kernel.parameters.items()}
    return kernel.formula.format(**values).replace("+ −", "− ")


def kernel_latex(notation: Notation, kernel: Kernel) -> str:
    if isinstance(kernel, Gaussian) and notation.uses_gamma:
        return rf"\exp\left(-{decimal(kernel.gamma, latex=True)}\,\|\mathbf x-\mathbf z\|^2\right)"
    values = {
        name: f"{{{decimal(value, latex=True)}}}" for name, value in kernel.parameters.items()
    }
    return Template(kernel.latex).substitute(values).replace("+{-", "-{")


def kernel_controls(picture: Picture) -> list[Control]:
    kernel, notation = picture.scene.kernel, picture.notation
    kinds = [
        Button(name.title(), Patch(scene={"kernel": name}), name == kernel.name) for name in KERNELS
    ]
    latex = rf"k(\mathbf x,\mathbf z)={kernel_latex(notation, kernel)}"
    return [
        Buttons(KERNEL, kinds, "Kernel", shortcut="k"),
        Formula("kernel formula", maths_html(latex, notation)),
        *parameter_sliders(notation, kernel),
    ]


def cost_slider(scene: Scene) -> Slider:
    text, wakes = ("", SOFTEN) if scene.hard else (f"{scene.soft_C:.6g}", None)
    stops, typed = log_stops(0.01, 1e4, 20), Typed(1e-6, 1e9, placeholder="∞")
    return Slider("C", "scene", "Cost C", stops, scene.soft_C, text, typed, wakes)


def margin_controls(scene: Scene) -> list[Control]:
    kinds = [
        Button("Hard", Patch(scene={"hard": True}), scene.hard),
        Button("Soft", SOFTEN, not scene.hard),
    ]
    return [Buttons("margin", kinds, "Margin"), cost_slider(scene)]


def machine_controls(picture: Picture) -> list[Control]:
    scene = picture.scene
    off, on = (Patch(scene=scaling_patch(scene.points, wanted)) for wanted in (False, True))
    text = "mean 0 and spread 1 on each axis"
    standardise = Switch("scaling", "Standardise", text, bool(scene.scaling), off, on)
    return [*kernel_controls(picture), *margin_controls(scene), standardise]
