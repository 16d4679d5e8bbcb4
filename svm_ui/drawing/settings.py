"""The controls of the machine itself: its kernel, its margin, and standardising."""

from collections.abc import Mapping
from dataclasses import fields
from string import Template

from svm_core import BadData, FeatureMap, Gaussian, Kernel
from svm_core.numerals import decimal
from svm_core.theory.features import feature_names
from svm_ui.drawing.controls import (
    Button,
    Buttons,
    Control,
    Formula,
    Heading,
    Slider,
    Switch,
    TextBox,
    Typed,
    even_stops,
    log_stops,
)
from svm_ui.drawing.markup import maths_html
from svm_ui.drawing.notation import Notation
from svm_ui.drawing.picture import Picture
from svm_ui.state import typed_rows
from svm_ui.state.messages import Patch
from svm_ui.state.patches import dimensions_patch, map_for, scaling_patch
from svm_ui.state.scene import LEAST_WEIGHT, MOST_WEIGHT, TYPED, WEIGHTS, Scene, parameter_key

KERNEL = "kernel"  # the name of the control that chooses it
SOFTEN = Patch(scene={"hard": False})
USUAL_KERNELS = {name: name.title() for name in ("linear", "polynomial", "gaussian", "neural")}
RARE_KERNELS = {"tanh": "Tanh", "map": "Type a map φ", "formula": "Type a kernel"}
MOST_CHECKED = 200  # points, for the box's own message; the solve checks them all


def parameter_sliders(notation: Notation, kernel: Kernel, rare: bool = False) -> list[Control]:
    """The usual sliders, or else the rare ones."""
    if isinstance(kernel, Gaussian) and notation.uses_gamma and not rare:
        sigmas = [(2 * gamma) ** -0.5 for gamma in log_stops(0.005, 5000, 20)]
        return [Slider("sigma", "scene", "γ", sigmas, kernel.sigma, decimal(kernel.gamma))]
    sliders: list[Control] = []
    for each in fields(kernel):
        if (span := each.metadata.get("slider")) is None or span.is_rare != rare:
            continue
        low, high, step = span.low, span.high, span.step
        stops = even_stops(low, high, step) if step else log_stops(low, high)
        typed = Typed(low, high, 1) if step == 1 else Typed(-1e6 if step else 1e-6, 1e6)
        key, value = parameter_key(kernel.name, each.name), kernel.parameters[each.name]
        sliders.append(Slider(key, "scene", span.label, stops, value, f"{value:.6g}", typed))
    return sliders


def gaussian_parameter(notation: Notation, kernel: Gaussian) -> float:
    """The value of what the notation calls @σ."""
    return kernel.gamma if notation.uses_gamma else kernel.sigma


def kernel_text(notation: Notation, kernel: Kernel, digits: int = 3) -> str:
    if isinstance(kernel, Gaussian) and notation.uses_gamma:
        return f"exp(−{decimal(kernel.gamma, digits)} ‖x − z‖²)"
    if isinstance(kernel, FeatureMap) and (names := feature_names(kernel, 0)):
        return f"φ(x)·φ(z) with φ(x) = ({', '.join(names)})"
    values = {name: decimal(value, digits) for name, value in kernel.parameters.items()}
    return kernel.formula.format(**values).replace("+ −", "− ")


def kernel_latex(notation: Notation, kernel: Kernel) -> str:
    if isinstance(kernel, Gaussian) and notation.uses_gamma:
        return rf"\exp\left(-{decimal(kernel.gamma, latex=True)}\,\|\mathbf x-\mathbf z\|^2\right)"
    values = {
        name: f"{{{decimal(value, latex=True)}}}" for name, value in kernel.parameters.items()
    }
    return Template(kernel.latex).substitute(values).replace("+{-", "-{")


def _kernel_buttons(scene: Scene, titles: Mapping[str, str]) -> list[Button]:
    more = {"map": {"map": map_for(scene, scene.dimensions)}}
    return [
        Button(
            title, Patch(scene={"kernel": name, **more.get(name, {})}), name == scene.kernel_name
        )
        for name, title in titles.items()
    ]


def kernel_controls(picture: Picture) -> list[Control]:
    scene, notation = picture.scene, picture.notation
    kinds = Buttons(KERNEL, _kernel_buttons(scene, USUAL_KERNELS), "Kernel", shortcut="k")
    if scene.kernel_name in TYPED:
        return [kinds, *_typed_controls(picture)]
    latex = rf"k(\mathbf x,\mathbf z)={kernel_latex(notation, scene.kernel)}"
    formula = Formula("kernel formula", maths_html(latex, notation))
    return [kinds, formula, *parameter_sliders(notation, scene.kernel)]


def _typed_controls(picture: Picture) -> list[Control]:
    """The box, and under it how its text was read, or else where the mistake is."""
    scene, name = picture.scene, picture.scene.kernel_name
    label = "φ(x) =" if name == "map" else "k(x, z) ="
    box = TextBox(name, "scene", label, scene.formulas[name])
    try:
        kernel = scene.kernel
        kernel.check(scene.inputs[:MOST_CHECKED], scene.inputs[:MOST_CHECKED])
    except BadData as error:
        return [box.refused(error)]
    latex = rf"k(\mathbf x,\mathbf z)={kernel.latex}"
    if isinstance(kernel, FeatureMap):
        latex = rf"\phi(\mathbf x)={kernel.listed_latex}"
    return [box, Formula("kernel formula", maths_html(latex, picture.notation))]


def cost_slider(scene: Scene) -> Slider:
    text, wakes = ("∞", SOFTEN) if scene.hard else (f"{scene.soft_C:.6g}", None)
    stops, typed = log_stops(0.01, 1e4, 20), Typed(1e-6, 1e9)
    return Slider("C", "scene", "Cost C", stops, scene.soft_C, text, typed, wakes)


def margin_controls(scene: Scene) -> list[Control]:
    kinds = [
        Button("Hard", Patch(scene={"hard": True}), scene.hard),
        Button("Soft", SOFTEN, not scene.hard),
    ]
    return [Buttons("margin", kinds, "Margin"), cost_slider(scene)]


def machine_controls(picture: Picture) -> list[Control]:
    scene = picture.scene
    off, on = (Patch(scene=scaling_patch(scene.plotted, wanted)) for wanted in (False, True))
    text = "mean 0 and spread 1 on each axis"
    standardise = Switch("scaling", "Standardise", text, bool(scene.scaling), off, on)
    return [*kernel_controls(picture), *margin_controls(scene), standardise]


def rare_controls(picture: Picture) -> list[Control]:
    """What only some problems need. The lessons do without these."""
    scene = picture.scene
    controls: list[Control] = [
        Heading("machine", "The machine"),
        Buttons("other kernels", _kernel_buttons(scene, RARE_KERNELS), "Kernel"),
    ]
    if scene.kernel_name not in TYPED:
        controls += parameter_sliders(picture.notation, scene.kernel, rare=True)
    stops, typed = log_stops(0.01, 100, 20), Typed(LEAST_WEIGHT, MOST_WEIGHT)
    for key, sign, weight in zip(WEIGHTS, ("+1", "−1"), scene.weights, strict=True):
        wakes, label = SOFTEN if scene.hard else None, f"Weight of {sign}"
        controls.append(Slider(key, "scene", label, stops, weight, f"{weight:.6g}", typed, wakes))
    with_b, without_b = (Patch(scene={"bias": wanted}) for wanted in (True, False))
    plane, line = (
        Patch(scene=dimensions_patch(scene, count), values={typed_rows.KNOB: ""})
        for count in (2, 1)
    )
    return [
        *controls,
        Switch("no bias", "No bias", "fix b at 0", not scene.bias, with_b, without_b),
        Switch("line", "Number line", "one coordinate only", scene.dimensions == 1, plane, line),
    ]
