"""Asking the room, over its own addresses."""

import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from streamlit.testing.v1.util import patch_config_options

from svm_core import Linear, SVMError, fit
from svm_ui.course import STEPS
from svm_ui.drawing.payload import dumps
from svm_ui.drawing.prediction import prediction_of
from svm_ui.room import poll, rooms
from svm_ui.room.asking import Asking, poll_for
from svm_ui.room.poll import Answer
from svm_ui.server import addresses, room
from svm_ui.state.patches import OPENING, dataset_patch
from svm_ui.state.scene import Scene
from tests.phones import Caller, Lecturer, Phone, phones_in
from tests.server import DIRECT
from tests.support import AWKWARD
from tests.ui.scenes import (
    LEFT_OVER,
    LESSONS,
    PLAYGROUND,
    SCENES,
    picture_of,
    question_for,
    random_scene,
    scene_of,
)

PAIR = {"x": [-1, 1, 3], "y": [0, 0, 0], "labels": [1, 0, 0]}  # the best line is x₁ = 0
SOLVERS_OWN = ("boundary", "street", "support vectors", "summary", "widest margin there is")


@pytest.fixture
def lecturer(host, monkeypatch):
    monkeypatch.setattr(room, "rooms", rooms.Rooms())
    return Lecturer(f"http://{host}/under/a/path/")


def phones(lecturer, count):
    return phones_in(lecturer.url, lecturer.code, count)


def traces(reply, name):
    return [each for each in reply["shown"]["figure"]["data"] if each["name"] == name]


def upright(x):
    return [[x, -1], [x, 1]]


@pytest.mark.slow
def test_120_phones_draw_lines_and_each_learns_how_close_it_came(lecturer):
    lecturer.ask("line", PAIR)
    crowd, places = phones(lecturer, 120), np.arange(120) / 100
    with ThreadPoolExecutor(24) as pool:
        for shift in (0.5, 0):  # each changes its mind
            replies = pool.map(lambda p, x: p.answer(ends=upright(x)), crowd, places + shift)
            assert {reply["status"] for reply in replies} == {200}
    assert lecturer.call("projector")["count"] == 120
    assert traces(lecturer.call("projector"), "an answer") == []

    drawn = traces(lecturer.move("closed"), "an answer")
    np.testing.assert_allclose(sorted(each["x"][0] for each in drawn), places, atol=1e-6)
    assert crowd[0].answer(ends=upright(2))["status"] == 409
    for phone in crowd:
        assert phone.look()["verdict"] == ""
        assert not [word for word in SOLVERS_OWN if word in phone.heard]

    assert "separate the classes: 100 of 120" in lecturer.move("revealed")["shown"]["summary"]
    assert all(word in dumps(crowd[0].look()) for word in SOLVERS_OWN)
    for k, phone in enumerate(crowd):
        verdict = phone.look()["verdict"]
        assert (f"is {100 - k}% of" if k < 100 else "leaves 1 point on it") in verdict
        assert (f"beats {119 - k} of" in verdict) == (k < 119)
        assert phone.token not in lecturer.heard


def test_a_soft_margins_line_is_judged_by_its_cost(lecturer):
    lecturer.ask("line", PAIR | {"hard": False, "C": 1})
    best, other = phones(lecturer, 2)
    best.answer(ends=upright(0)), other.answer(ends=upright(1))
    lecturer.move("revealed")
    assert "is 0% more" in best.look()["verdict"]
    # With w = 1/2, only the point on the line has slack: 1/8 + 1, against 1/2.
    assert "is 125% more" in other.look()["verdict"]


def test_a_line_on_standardised_axes_is_judged_in_the_machines_units(lecturer):
    patch = dataset_patch("penguins")
    scene = Scene.from_json(patch)
    best = fit(scene.X, scene.t, Linear(), scene.C)
    foot, along = -best.b * best.w * best.margin**2, np.array([-best.w[1], best.w[0]])
    lecturer.ask("line", patch | {"kernel": "gaussian"})
    (phone,) = phones(lecturer, 1)
    phone.answer(ends=scene.in_own_units(np.array([foot, foot + along])))
    lecturer.move("revealed")
    assert "is 0% more" in phone.look()["verdict"]


def test_picks_are_counted_for_each_point_and_any_optimal_set_is_right(lecturer):
    scene = {"x": [1, 1, -1, -1, 3], "y": [0, 1, 0, 1, 0], "labels": [0, 0, 1, 1, 0]}
    lecturer.ask("pick", scene)
    crowd = phones(lecturer, 4)
    for phone, chosen in zip(crowd, ([0, 1, 2, 3], [2, 0, 0], [0, 3, 4], [1]), strict=True):
        phone.answer(chosen=chosen)
    crowd[3].answer(chosen=[])
    assert crowd[3].answer(chosen=[5])["status"] == 400
    closed = lecturer.move("closed")
    assert (closed["count"], traces(closed, "counts")[0]["text"]) == (3, ["3", "2", "2", "1", "1"])
    assert "exactly right: 2 of 3" in lecturer.move("revealed")["shown"]["summary"]
    assert [phone.look()["verdict"][:14] for phone in crowd[:2]] == [
        "Right. You fou",
        "Right. There i",
    ]
    assert "found 2 of the 4 ringed points, and picked 1 other point." in crowd[2].look()["verdict"]
    assert crowd[3].look()["verdict"] == ""


def test_a_choice_keeps_its_words_and_gets_its_right_answer_on_revealing(lecturer):
    lecturer.ask("choice", PAIR, text=AWKWARD[2], options="\r\n\n".join(AWKWARD))
    first, second = phones(lecturer, 2)
    shown = first.look()["shown"]
    assert (shown["text"], [text for _, text in shown["options"]]) == (AWKWARD[2], AWKWARD)
    first.answer(chosen=[1]), second.answer(chosen=[3])
    assert second.answer(chosen=[0, 1])["status"] == second.answer(chosen=[5])["status"] == 400
    assert lecturer.move("closed")["shown"]["counts"] == [0, 1, 0, 1, 0]
    assert "boundary" not in first.heard + dumps(first.look())
    assert lecturer.move("revealed", right=9)["status"] == 400
    lecturer.move("revealed", right=3)
    assert traces(lecturer.move("open", right=1), "boundary")  # there is no way back
    assert (first.look()["verdict"][:11], second.look()["verdict"][:5]) == ("That is not", "Right")


@pytest.mark.parametrize("view", [v for v in LESSONS if prediction_of(STEPS[v].section)])
def test_every_prediction_can_be_put_to_the_room_in_plain_text(view):
    asked = poll_for(Asking("prediction", question_for(view, asked={"notation": "common"})))
    assert not {"right", "summary"} & asked.shown.keys()
    asked.move_to("revealed")
    words = " ".join([asked.text, asked.shown["summary"], *asked.options])
    assert not re.search(rf"[\\$*_]|\]\(|{LEFT_OVER}", words), words
    assert asked.shown["right"] == prediction_of(STEPS[view].section).right


@pytest.mark.slow
@pytest.mark.parametrize("view", LESSONS)
def test_the_rooms_machine_is_the_one_on_the_lecturers_screen_whatever_was_pressed(view):
    first = picture_of(view)
    buttons = [b for each in first.controls + first.folded for b in getattr(each, "options", [])]
    for values in ({}, {"film": 3}, *(each.patch.values for each in buttons if each.patch.values)):
        picture = picture_of(view, **values)
        machine, refusal = picture.machine, None
        try:
            asked = poll_for(Asking("pick", question_for(view, **values)))
        except SVMError as error:
            refusal = error
        if machine and not picture.many_classes and len(machine.rows) <= 100:
            assert refusal is None
            np.testing.assert_allclose(asked.solution.y, machine.solution.y, atol=1e-6)
        assert refusal or not picture.many_classes


def test_points_in_one_place_count_as_one():
    asked = poll_for(
        Asking("pick", question_for(PLAYGROUND, Scene.from_json(dataset_patch("iris"))))
    )
    X, support = asked.scene.X, asked.solution.support
    topmost = {int(np.flatnonzero((X[n] == X).all(axis=1))[-1]) for n in support}
    assert len(topmost) < len(support)
    asked.take("one", Answer(chosen=tuple(topmost)))
    asked.move_to("revealed")
    assert asked.own_part("one")["verdict"].startswith("Right. You found every")
    assert "exactly right: 1 of 1" in asked.shown["summary"]


def test_a_choice_keeps_the_screens_classes_and_gives_a_chart_to_the_projector_alone(lecturer):
    view = "many_classes/one-against-one"
    shown = lecturer.ask("choice", STEPS[view].example, view, text="?", options="a\nb")["shown"]
    assert (shown["setting"], len(shown["figure"]["classes"]) > 2) == ("", True)
    view = "duality/one-constraint"
    assert "forbidden" in lecturer.ask("prediction", STEPS[view].example, view)["chart"]
    (phone,) = phones(lecturer, 1)
    assert phone.look()["shown"]["hasChart"] and "forbidden" not in phone.heard


@pytest.mark.parametrize("scene", [*SCENES, *range(40)])
@pytest.mark.parametrize("kind", ["line", "pick", "choice"])
def test_any_scene_gives_a_whole_question_or_a_reason(kind, scene):
    given = scene_of(scene) if scene in SCENES else random_scene(scene)
    try:
        asked = poll_for(Asking(kind, question_for(PLAYGROUND, given), "Why?", "a\nb"))
    except SVMError as refusal:
        assert kind != "choice" and str(refusal).endswith(".")
        return
    asked.take("one", Answer(tuple(map(tuple, asked.shown.get("ends", []))), (0,)))
    for phase in ("closed", "revealed"):
        asked.move_to(phase)
        told = asked.shown.get("summary", "") + asked.own_part("one")["verdict"]
        assert dumps(asked.shown) and not re.search(rf"{LEFT_OVER}|∞|−\d.*%", told)
    assert told


def test_only_the_browser_that_opened_a_room_can_run_it(lecturer):
    lecturer.ask("line", PAIR)
    (student,) = phones(lecturer, 1)
    for action, body in (
        ("move", {"poll": student.poll, "phase": "revealed"}),
        ("ask", {"kind": "pick", "screen": {"view": PLAYGROUND, "scene": PAIR}}),
        ("end", {}),
        ("projector", None),
    ):
        assert student.call(action, body)["status"] == 403
    assert student.look()["shown"]["phase"] == "open"
    taker = Caller(lecturer.url, lecturer.code)
    assert taker.call("open", {})["code"] != lecturer.code


def test_a_new_question_starts_empty_and_takes_no_late_answer_to_the_last(lecturer):
    lecturer.ask("pick", PAIR)
    (phone,) = phones(lecturer, 1)
    version = phone.answer(chosen=[0])["version"]
    assert "shown" not in phone.call("phone", seen=version)
    assert "Add some" in lecturer.ask("pick", PAIR | {"labels": [0, 0, 0]})["error"]
    assert lecturer.call("projector")["count"] == 1
    assert lecturer.ask("pick", OPENING)["count"] == 0
    assert phone.answer(chosen=[1])["status"] == 409
    assert phone.call("phone", seen=version)["answer"] is None
    lecturer.call("end", {})
    assert phone.look()["status"] == lecturer.call("projector")["status"] == 404


def test_malformed_requests_get_a_reason(lecturer):
    lecturer.ask("line", PAIR)
    (phone,) = phones(lecturer, 1)
    replies = [phone.call("answer", body) for body in (b"{", b"[]", b"\xff", b" " * 5000)]
    replies += [phone.answer(ends=ends) for ends in ([[0, 0], [0, 0]], [[1e300, 0], [0, 1]], [1])]
    replies += [lecturer.ask("line", scene) for scene in ({}, PAIR | {"C": "x"}, PAIR | {"x": [0]})]
    replies += [
        lecturer.ask("choice", PAIR, text="?", options=o)
        for o in ("a", "a\n" * 7, "a\n" + "b" * 121)
    ]
    replies += [lecturer.ask("line", PAIR, view=view) for view in ("absent", "homework/homework")]
    replies += [lecturer.ask("line", PAIR, text="?" * 301), lecturer.ask("prediction", PAIR)]
    replies.append(lecturer.call("projector", home="http://["))
    phone.token = ""
    assert {reply["status"] for reply in [*replies, phone.look()]} == {400}
    assert lecturer.call("projector")["count"] == 0


def test_answers_are_bounded_but_those_that_are_in_may_still_change(lecturer, monkeypatch):
    monkeypatch.setattr(poll, "MAX_ANSWERS", 2)
    lecturer.ask("pick", PAIR)
    crowd = phones(lecturer, 3)
    assert [phone.answer(chosen=[0])["status"] for phone in crowd * 2] == [200, 200, 409] * 2


def test_rooms_are_bounded_and_end_three_hours_after_their_last_question():
    now = [0]
    held = rooms.Rooms(lambda: now[0])
    assert all(held.open(str(code), "token") for code in range(rooms.MAX_ROOMS))
    with pytest.raises(rooms.Full):
        held.open("another", "token")
    now[0] = 2 * 3600
    held.ask("0", "token", poll_for(Asking("pick", question_for(PLAYGROUND))))
    now[0] = 3 * 3600 + 1
    assert held.find("0").poll and held.open("another", "token")
    with pytest.raises(rooms.Gone):
        held.find("1")


@pytest.mark.parametrize(
    ("home", "listens", "named", "public"),
    [
        ("http://localhost:8501/", "127.0.0.1", "localhost", None),
        ("http://[::1]:8501/", "localhost", "localhost", None),
        ("http://127.0.0.1:8501/svm/", "0.0.0.0", "192.0.2.7", "http://192.0.2.7:8501/svm/"),
        ("http://localhost:8501/", "0.0.0.0", "localhost", "http://192.0.2.9:8501/"),
        ("https://lab.example/svm/", "127.0.0.1", "localhost", "https://lab.example/svm/"),
    ],
)
def test_phones_are_given_an_address_that_they_can_reach(monkeypatch, home, listens, named, public):
    monkeypatch.setattr(addresses, "local_addresses", lambda: ["192.0.2.9"])
    with patch_config_options({"server.address": listens, "browser.serverAddress": named}):
        assert addresses.for_others(home) == public


def test_a_phones_page_asks_for_neither_plotly_nor_the_canvas(lecturer):
    with DIRECT.open(f"{lecturer.url}room/{lecturer.code}/") as page:
        links = " ".join(page.headers.get_all("Link"))
        assert page.url.endswith(f"/room/{lecturer.code}")
    assert "phone.js" in links and "plotly" not in links and "main.js" not in links
    assert Phone(lecturer.url, 12).look()["error"].startswith("There is no room 12.")
