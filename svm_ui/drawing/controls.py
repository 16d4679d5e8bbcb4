"""Controls, described for the canvas to draw. Each writes to one field of the scene or one knob."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from functools import cache
from string import Template

import numpy as np

from svm_core import Gaussian, Kernel
from svm_core.kernels import KERNELS
from svm_core.numerals import decimal
from svm_ui.drawing.picture import Picture
from svm_ui.state.scene import Json, scaling_patch


@cache
def log_stops(low: float, high: float, per_decade: int = 40) -> tuple[float, ...]:
    count = round(per_decade * math.log10(high / low)) + 1
    return tuple(float(f"{value:.3g}") for value in np.geomspace(low, high, count))


@cache
def even_stops(low: float, high: float, step: float) -> tuple[float, ...]:
    return tuple(round(low + k * step, 10) + 0 for k in range(round((high - low) / step) + 1))


def slider(
    label: str,
    target: tuple[str, str],
    stops: Sequence[float],
    value: float,
    text: str | None = None,
    **more: object,
) -> Json:
    index = int(np.argmin(np.abs(np.subtract(stops, value))))
    control = {"kind": "slider", "label": label, "target": target, "stops": stops, "index": index}
    return control | {"text": decimal(value) if text is None else text, **more}


def choice(label: str, options: Mapping[str, Json], chosen: str) -> Json:
    listed = [
        {"label": name, "patch": patch, "on": name == chosen} for name, patch in options.items()
    ]
    return {"kind": "choice", "label": label, "options": listed}


def buttons(*listed: Json) -> Json:
    return {"kind": "buttons", "label": "", "options": listed}


def formula(picture: Picture, text: str) -> Json:
    return {"kind": "formula", "label": "", "text": picture.notation.text(text)}


def knob_slider(
    picture: Picture,
    label: str,
    name: str,
    stops: Sequence[float],
    default: float,
    show: Callable[[float], str] = decimal,
    most: float | None = None,
) -> float:
    """Add a slider, and return its value. A button may set it past the last stop, up to `most`."""
    value = picture.knobs.number(name, default, min(stops), most or max(stops))
    picture.controls.append(slider(label, ("knobs", name), stops, value, show(value)))
    return value


def knob_choice(picture: Picture, label: str, name: str, options: Sequence[str]) -> str:
    chosen = picture.knobs.choice(name, options)
    picture.controls.append(
        choice(label, {each: {"knobs": {name: each}} for each in options}, chosen)
    )
    return chosen


def parameter_sliders(picture: Picture, kernel: Kernel) -> list[Json]:
    if isinstance(kernel, Gaussian) and picture.notation.uses_gamma:
        sigmas = [(2 * gamma) ** -0.5 for gamma in log_stops(0.005, 5000, 20)]
        return [slider("γ", ("scene", "sigma"), sigmas, kernel.sigma, decimal(kernel.gamma))]
    sliders = []
    for each in fields(kernel):
        label, low, high, step = each.metadata.values()
        stops = even_stops(low, high, step) if step else log_stops(low, high)
        typed = {"min": low, "max": high if step else 1e6, "step": 1 if step == 1 else "any"}
        value = kernel.parameters[each.name]
        sliders.append(
            slider(label, ("scene", each.name), stops, value, f"{value:.6g}", typed=typed)
        )
    return sliders


def kernel_text(picture: Picture, kernel: Kernel) -> str:
    if isinstance(kernel, Gaussian) and picture.notation.uses_gamma:
        return f"exp(−{decimal(kernel.gamma)} ‖x − z‖²)"
    values = {name: decimal(value) for name, value in kernel.parameters.items()}
    return kernel.formula.format(**values).replace("+ −", "− ")


def kernel_latex(picture: Picture, kernel: Kernel) -> str:
    if isinstance(kernel, Gaussian) and picture.notation.uses_gamma:
        return rf"\exp\left(-{decimal(kernel.gamma, latex=True)}\,\|\mathbf x-\mathbf z\|^2\right)"
    values = {
        name: f"{{{decimal(value, latex=True)}}}" for name, value in kernel.parameters.items()
    }
    return Template(kernel.latex).substitute(values).replace("+{-", "-{")


def kernel_controls(picture: Picture) -> list[Json]:
    kernel = picture.scene.kernel
    kinds = {name.title(): {"scene": {"kernel": name}} for name in KERNELS}
    return [
        choice("Kernel", kinds, kernel.name.title()) | {"key": "k"},
        formula(picture, f"k(x, z) = {kernel_text(picture, kernel)}"),
        *parameter_sliders(picture, kernel),
    ]


def margin_controls(picture: Picture) -> list[Json]:
    scene = picture.scene
    kinds = {"Hard": {"scene": {"hard": True}}, "Soft": {"scene": {"hard": False}}}
    cost = slider(
        "Cost C",
        ("scene", "C"),
        log_stops(0.01, 1e4, 20),
        scene.soft_C,
        "" if scene.hard else f"{scene.soft_C:.6g}",
        typed={"min": 1e-6, "max": 1e9, "step": "any", "placeholder": "∞"},
        also={"hard": False},
        idle=scene.hard,
    )
    return [choice("Margin", kinds, "Hard" if scene.hard else "Soft"), cost]


def standardise_switch(picture: Picture) -> Json:
    scene = picture.scene
    on = scene.scaling is not None
    return {
        "kind": "switch",
        "label": "Standardise",
        "text": "mean 0 and spread 1 on each axis",
        "on": on,
        "patch": {"scene": scaling_patch(scene.points, not on)},
    }


def machine_controls(picture: Picture) -> list[Json]:
    return [*kernel_controls(picture), *margin_controls(picture), standardise_switch(picture)]
