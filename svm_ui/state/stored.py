"""Scene files and share links: one versioned document, as JSON or packed into an address."""

import base64
import math
import zlib
from collections.abc import Collection, Mapping

import msgspec
import orjson

from svm_core import BadData
from svm_core.datasets import DATASETS
from svm_ui.state.knobs import Knobs, Values
from svm_ui.state.messages import Choices, Patch
from svm_ui.state.patches import NEW_PROBLEM, dataset_patch
from svm_ui.state.scene import (
    DEFAULT_PARAMETERS,
    MAX_POINTS,
    TYPED,
    WEIGHTS,
    Json,
    Scene,
    parameter_key,
)

FORMAT, VERSION = "svm-lab-scene", 2
MAX_FILE_BYTES = 1_000_000
MAX_LINK = 7_500  # characters: proxies commonly refuse a request line past 8 KB
DROP = "drop"  # the one knob that a readable link can name
_RARE = (*NEW_PROBLEM, *TYPED, "constant", "scale", "tanh_slope", "tanh_offset")
_UNSAID = [(key, value) for key, value in Scene().to_json().items() if key in _RARE]


def to_file(scene: Scene, knobs: Knobs) -> bytes:
    """A rare setting that has its default is left out, which keeps links short."""
    kept = {key: value for key, value in scene.to_json().items() if (key, value) not in _UNSAID}
    return orjson.dumps({"format": FORMAT, "version": VERSION, **kept, "knobs": knobs})


def from_file(content: bytes) -> Patch:
    """The patch that opens the scene. Version 1 is version 2 without `home` and `knobs`."""
    if len(content) > MAX_FILE_BYTES:
        raise BadData(f"A scene is at most {MAX_FILE_BYTES // 10**6} MB, and this one is larger.")
    try:
        document = orjson.loads(content.decode("utf-8-sig"))
    except ValueError:
        raise BadData("This scene is damaged: it is not valid JSON. Save it again.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BadData("This is not an SVM Lab scene. Make one with Share, then Scene file.")
    if document.get("version") not in range(1, VERSION + 1):
        raise BadData(
            f"This scene is not in format version 1 to {VERSION}. Update SVM Lab to open it."
        )
    try:
        knobs = msgspec.convert(document.get("knobs", {}), Knobs)
    except msgspec.ValidationError as error:
        raise BadData(f"This scene's knobs are damaged. {error}. Save it again.") from None
    scene = Scene.from_json(document).to_json()
    return Patch("open", scene, knobs.values, knobs.picks, knobs.places)


def to_token(scene: Scene, knobs: Knobs) -> str:
    token = packed(to_file(scene, knobs))
    if len(token) > MAX_LINK:
        raise BadData("This scene is too large for a link. Share the scene file instead.")
    return token


def from_token(token: str) -> Patch:
    return from_file(unpacked(token))


def packed(content: bytes) -> str:
    """A file's content, as text that can stand in an address."""
    return base64.urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")


def unpacked(token: str) -> bytes:
    if len(token) > MAX_LINK:
        raise BadData("This link is longer than any that SVM Lab makes. Ask for the file.")
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(token + "=="), MAX_FILE_BYTES + 1)
    except ValueError, zlib.error:
        content = b""
    if not unpacker.eof and len(content) <= MAX_FILE_BYTES:
        raise BadData("This link is damaged or cut short. Copy the whole of it, and try again.")
    return content


def link_patch(query: Mapping[str, str]) -> Patch | None:
    """What a share link, or a readable one such as ?data=moons&C=10, changes."""
    query = {name.lower(): value.strip() for name, value in query.items()}
    shared = from_token(query["scene"]) if "scene" in query else Patch()
    seed = int(_number(query, "seed", 0, 2**32 - 1, whole=True) or 0)
    scene = shared.scene | _readable_scene(query, seed)
    Scene.from_json(Scene().to_json() | scene)
    has_points = "scene" in query or "data" in query
    values: Values = {DROP: query[DROP][:40]} if DROP in query else {}
    if "exercise" in query:
        values["seed"] = seed
    patch = Patch(
        "open" if has_points else "load" if scene else "edit",
        Scene().to_json() | scene if has_points else scene,
        shared.values | values,
        shared.picks,
        shared.places,
        _choices(query, has_points),
        step=query.get("exercise", query.get("step", ""))[:40].lower(),
    )
    return None if patch == Patch() else patch


def check_step(name: str, steps: Collection[str]) -> None:
    if name and name not in steps:
        raise BadData(
            f"The link asks for “{name}”, which is not on this page, so it was not opened. "
            f"The names here are: {', '.join(steps)}."
        )


def _readable_scene(query: Mapping[str, str], seed: int) -> Json:
    scene = {}
    if "data" in query:
        if (name := query["data"].lower()) not in DATASETS:
            raise BadData(f"The link's data must be one of: {', '.join(DATASETS)}.")
        size = _number(query, "n", 2, MAX_POINTS, whole=True)
        noise = _number(query, "noise", 0, 10)
        scene = dataset_patch(name, None if size is None else int(size), noise, seed)
    if "kernel" in query:
        scene["kernel"] = query["kernel"].lower()
    for name in (*DEFAULT_PARAMETERS, *WEIGHTS):
        if name in query:
            key = parameter_key(scene.get("kernel", ""), name)
            scene[key if key in DEFAULT_PARAMETERS else name] = _number(query, name)
    for name in TYPED:
        if name in query:
            scene |= {"kernel": name, name: query[name]}
    if "bias" in query:
        scene["bias"] = _is_on(query["bias"])
    if (C := _number(query, "c", 0)) is not None:
        scene |= {"hard": True} if math.isinf(C) else {"hard": False, "C": C}
    return scene


def _choices(query: Mapping[str, str], has_points: bool) -> Choices:
    """A share link gives the same screen in any tab, so what it leaves out takes its default."""
    choices = Choices(hide=False, tool="place", label=0, snap=False) if has_points else Choices()
    if "scene" in query:
        choices |= Choices(notation="", present=False)
    if "notation" in query:
        choices["notation"] = query["notation"][:40]
    for name in ("present", "hide"):
        if name in query:
            choices[name] = _is_on(query[name])
    return choices


def _is_on(value: str) -> bool:
    return value.lower() not in ("0", "false")


def _number(
    query: Mapping[str, str],
    name: str,
    low: float = -math.inf,
    high: float = math.inf,
    whole: bool = False,
) -> float | None:
    if name not in query:
        return None
    try:
        value = float(query[name])
    except ValueError:
        value = math.nan
    if not low <= value <= high or (whole and not value.is_integer()):
        limits = f" from {low:,} to {high:,}" if math.isfinite(low) else ""
        raise BadData(f"The link's {name} must be a {'whole ' * whole}number{limits}.")
    return value
