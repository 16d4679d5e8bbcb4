"""What the browser's store does with patches, for tests that go through several pictures."""

import msgspec

from svm_ui.course import STEPS
from svm_ui.state.scene import Scene
from tests.ui.scenes import drawn


class Desk:
    def __init__(self, view, **always):
        self.view, self.always, self.files, self.solved = view, always, [], set()
        self.scene, self.values, self.picks, self.places = STEPS[view].example, {}, {}, {}
        self.apply({})

    def apply(self, patch):
        """And then whatever each picture asks for."""
        patch = msgspec.to_builtins(patch)
        if patch.get("change") == "pose":
            self.values, self.picks, self.places = {}, {}, {}
        for part in ("scene", "values", "picks", "places"):
            setattr(self, part, getattr(self, part) | patch.get(part, {}))
        self.files += [patch["file"]] if patch.get("file") else []
        knobs = {"picks": self.picks, "places": self.places, **self.values, **self.always}
        self.picture = drawn(self.view, Scene.from_json(self.scene), **knobs)
        if (then := self.picture["patch"]) and then["solved"]:
            self.solved.add(then["solved"])
        elif then:
            self.apply(then)
        return self

    def type(self, **values):
        return self.apply({"values": values})

    def press(self, label):
        buttons = [b for each in self.picture["controls"] for b in each.get("options", [])]
        buttons += [b for each in self.picture["notices"] for b in each["buttons"]]
        (button,) = (each for each in buttons if each["label"] == label)
        return self.apply(button["patch"])

    @property
    def notices(self):
        return {each["title"]: each["text"] for each in self.picture["notices"]}
