"""Setting a problem, answering it on the canvas, and marking a folder."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys

import msgspec
import numpy as np
import orjson
import pytest

from svm_core import BadData, SVMError, fit
from svm_ui.drawing.notation import NOTATIONS
from svm_ui.drawing.posing import point_columns
from svm_ui.exercises import EXERCISES
from svm_ui.exercises.answering import patch_for
from svm_ui.homework import answers, command
from svm_ui.homework.answers import Answer, AnswerFile, answer_of
from svm_ui.homework.marking import OTHER_NUMBERS, faults_in, mark
from svm_ui.homework.parts import PARTS
from svm_ui.homework.problem import Problem, check_answerable, from_file, from_token
from svm_ui.homework.sheet import sheet
from svm_ui.state import stored
from svm_ui.state.knobs import Knobs
from svm_ui.state.patches import dataset_patch
from svm_ui.state.scene import Scene
from tests.support import AWKWARD, ROOT, assert_compiles
from tests.ui.desk import Desk
from tests.ui.scenes import LEFT_OVER, SCENES, random_scene, scene_of

EXAMPLES = ROOT / "tests/stored"
SQUARE = {"x": [1, 1, -1, -1], "y": [0, 1, 0, 1], "labels": [0, 0, 1, 1]}
BOOK = {"x": [1, 2, 2], "y": [1, 0, 3], "labels": [1, 1, 0]}
BY_THE_BOOK = {
    "support": Answer(picked=[0, 2]),
    "weights": Answer(typed=["2/5", "0,8", "-2 1/5"]),
    "margin": Answer(typed=["√5/2"]),
    "multipliers": Answer(typed=["0.4", "0", "2/5"]),
    "prediction": Answer(typed=["-0.6", "−1"]),
}
EVERY_EXERCISE = Problem("All", exercises=tuple(EXERCISES))


def problem_of(scene, *asks, point=(1, 1.5), title="Sheet", **more):
    scene = scene if isinstance(scene, Scene) else Scene.from_json(scene)
    document = orjson.loads(stored.to_file(scene, Knobs()))
    made = Problem(title, scene=document, asks=asks or tuple(PARTS), point=point, **more)
    return from_file(made.to_file())


def fault(problem, **answer):
    (key,) = problem.asks
    return faults_in(problem, AnswerFile(problem.id, "A", {key: Answer(**answer)}))[0]


def perfect(problem, name):
    given = {}
    for key, task in problem.tasks(name).items():
        right = task.worked()[0]
        given[key] = answer_of(task, right, [f"{v:.3g}" for v in right.numbers.values()])
    return AnswerFile(problem.id, name, given)


def rows_of(content):
    return list(csv.DictReader(content.decode("utf-8-sig").splitlines()))


def test_the_books_answers_are_right_and_each_slip_is_wrong():
    problem = problem_of(BOOK)
    assert faults_in(problem, AnswerFile(problem.id, "A", BY_THE_BOOK)) == [None] * 5
    for key, right in BY_THE_BOOK.items():
        single = problem_of(BOOK, key)
        assert fault(single) == "No answer."
        for k, text in enumerate(right.typed):
            for slip in (f"({text.replace(' ', '-')}) + 0.05", "", "x", "1e999"):
                assert fault(single, typed=[*right.typed[:k], slip, *right.typed[k + 1 :]]), slip
    for picked in ([0], [0, 1, 2], [0, 2, 3], [-1, 0]):
        assert fault(problem_of(BOOK, "support"), picked=picked)


def test_any_optimal_answer_is_right_where_there_are_several():
    assert fault(problem_of(SQUARE, "support"), picked=[1, 3]) is None
    assert fault(problem_of(SQUARE, "support"), picked=[0, 3])
    multipliers = problem_of(SQUARE, "multipliers")
    assert fault(multipliers, typed=["1/6", "0.333", "0.167", "1/3"]) is None
    assert fault(multipliers, typed=["1/2", "0", "0", "1/2"])

    # Both points have slack, so w = 0.2, and b may be anything from −0.8 to 0.8.
    loose = {"x": [1, -1], "y": [0, 0], "labels": [0, 1], "hard": False, "C": 0.1}
    for b, is_right in (("-0.8", True), ("0", True), ("0.7", True), ("0.9", False)):
        assert (fault(problem_of(loose, "weights"), typed=["0.2", "0", b]) is None) == is_right
    for y, label, is_right in (("1", "1", True), ("-0.5", "-1", True), ("-0.5", "1", False)):
        assert (fault(problem_of(loose, "prediction"), typed=[y, label]) is None) == is_right
    for label in ("1", "-1"):
        assert fault(problem_of(SQUARE, "prediction", point=(0, 5)), typed=["0", label]) is None


@pytest.mark.slow
@pytest.mark.parametrize("name", [*SCENES, *range(60)])
@pytest.mark.parametrize("key", PARTS)
def test_the_solvers_answer_to_three_digits_passes_or_else_the_problem_is_refused(key, name):
    scene = scene_of(name) if name in SCENES else random_scene(name)
    point = tuple(scene.points[:1, : scene.dimensions].ravel().tolist())
    try:
        problem = problem_of(scene, key, point=point)
        check_answerable(problem)
    except SVMError as refusal:
        assert str(refusal).endswith(".")
        return
    best = fit(scene.inputs, scene.t, scene.kernel, scene.costs(scene.C, scene.t), bias=scene.bias)
    task = problem.tasks("")[key]
    values = {
        "weights": [*(best.w if task.entries[:1] == ("@w₁",) else []), best.b],
        "margin": [best.margin],
        "multipliers": best.alpha,
        "prediction": [best.y[0], 1 if best.y[0] > 0 else -1],
    }.get(key, [])
    assert fault(problem, picked=best.support.tolist(), typed=[f"{v:.3g}" for v in values]) is None
    picture = Desk("homework/homework", problem=problem.to_token()).picture
    words = " ".join(each["label"] + each.get("html", "") for each in picture["controls"])
    assert not re.search(LEFT_OVER, words)
    assert "boundary" not in [trace["name"] for trace in picture["plot"]["data"]]


def test_measurements_are_listed_as_decimals_and_thirds_as_fractions():
    columns = point_columns(Scene.from_json(BOOK | {"x": [4.7, 1 / 3, -0.5]}))
    assert columns["x₁"] == ["4.7", "1/3", "−0.5"]


def test_the_page_states_every_setting_that_the_answer_depends_on():
    settings = {"kernel": "gaussian", "sigma": 0.123456, "hard": False, "C": 2.5, "bias": False}
    scene = BOOK | settings | {"weight_minus": 3, "scaling": [1, 2, 0.51234, 4]}
    for notation, width in (("bishop", "0.123456²"), ("common", "32.80542")):
        problem = problem_of(scene, "margin", notation=notation)
        told = Desk("homework/homework", problem=problem.to_token()).picture["controls"][0]["html"]
        for part in (width, "2.5 for class +1", "7.5 for class −1", "b = 0", "(0.51234, 4)"):
            assert part in told


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Ada", "長さ Größe", "=1+1"])
def test_each_exercise_can_be_answered_on_the_canvas_and_saved(name):
    desk = Desk("homework/homework", problem=EVERY_EXERCISE.to_token()).type(name=name)
    for task in EVERY_EXERCISE.tasks(name).values():
        desk.apply(patch_for(task.worked()[0]))
        assert not {"Right", "Not yet", "Hint"} & set(desk.notices)
        desk.press("Next part")
    # Another spelling has other numbers, and the first one's answers wait for its return.
    assert "You have more answers under another name" in desk.type(name="Somebody else").notices
    assert "15 of 15 answered" in desk.press(f"Go back to “{name}”").notices
    assert [*desk.type(name=f" {name.upper()} ").notices][-1] == "15 of 15 answered"
    ((_, text),) = desk.press("Save my answers").files
    assert len(text) < 3000
    assert faults_in(EVERY_EXERCISE, answers.from_file(text.encode())) == [None] * 15


def test_a_file_is_not_saved_without_a_name_and_a_later_change_is_pointed_out():
    desk = Desk("homework/homework", problem=problem_of(BOOK, "margin").to_token())
    assert "Your name is missing" in desk.type(Margin="1").press("Save my answers").notices
    assert desk.files == []
    assert "Saved" in desk.type(name="../A b").press("Save my answers").notices
    assert [name for name, _ in desk.files] == ["sheet-a-b.json"]
    assert "Changed since you saved" in desk.type(Margin="2").notices


@pytest.mark.slow
def test_a_copied_file_does_not_pass_even_with_its_keys_mended():
    original = perfect(EVERY_EXERCISE, "Ada")
    copied = msgspec.structs.replace(original, name="Bo")
    assert faults_in(EVERY_EXERCISE, copied) == [OTHER_NUMBERS] * 15
    mended = dict(zip(EVERY_EXERCISE.tasks("Bo"), original.answers.values(), strict=True))
    assert faults_in(EVERY_EXERCISE, AnswerFile("", "Bo", mended)).count(None) <= 4
    next_year = Problem("All, again", exercises=EVERY_EXERCISE.exercises)
    assert not next_year.tasks("Ada").keys() & original.answers.keys()


def test_an_answer_cannot_change_what_was_given():
    problem = Problem("One", exercises=("widest-street", "tune-the-cost", "break-the-primal"))
    easier = Answer(points=[(0, 0, 0), (0, 0, 1)], degree=5, typed=["1"], picked=[0])
    file = AnswerFile(problem.id, "A", dict.fromkeys(problem.tasks("A"), easier))
    assert all(faults_in(problem, file))


@pytest.fixture
def handed_in(tmp_path):
    problem, folder = problem_of(BOOK), tmp_path / "answers"
    (folder / "site/Bo_123").mkdir(parents=True)
    right = json.loads(AnswerFile(problem.id, "Ada", BY_THE_BOOK).to_file())
    wrong = right | {"answers": right["answers"] | {"margin": {"typed": ["2"], "right": True}}}
    files = {
        "ada.json": right,
        "ada (1).json": wrong | {"name": " ADA"},
        "site/Bo_123/file.txt": wrong | {"name": "Bo", "total": 5},
        "formula.json": right | {"name": "=cmd|x\x1b[2J"},
        "newer.json": right | {"version": 2},
        "other.json": right | {"problem": "0" * 16},
        "nameless.json": right | {"name": " "},
        "half-a-letter.json": right | {"name": "\ud800"},
        "not-a-number.json": right | {"answers": {"margin": {"C": np.nan}}},
        "list.json": [right],
        "scene.json": problem.scene,
        ".hidden": [],
    }
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))
    (folder / "notepad.json").write_text(json.dumps(right | {"name": "Çem"}), encoding="utf-16")
    (folder / "cut.json").write_text(json.dumps(right)[:50])
    (folder / "deep.json").write_text("[" * 100_000)
    (folder / "essay.pdf").write_bytes(b"%PDF\xff" * 100_000)
    (folder / "problem.json").write_bytes(problem.to_file())
    os.utime(folder / "ada (1).json", (0, 0))
    return problem, folder


@pytest.mark.slow
def test_the_command_writes_a_row_for_each_student_and_lists_the_rest(handed_in, tmp_path):
    _, folder = handed_in
    run = [sys.executable, "-m", "svm_ui.server.command", "mark", "answers/problem.json", "answers"]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "ascii"}
    (tmp_path / "marks.csv").write_text("changed by hand")
    done = subprocess.run(run, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "marks.csv").read_text() == "changed by hand"
    rows = rows_of((tmp_path / "marks-2.csv").read_bytes())
    totals = [(row["name"], row["total"]) for row in rows]
    assert totals == [("'=cmd|x [2J", "5"), ("Ada", "5"), ("Bo", "4"), ("Çem", "5")]
    assert (rows[2]["(c) Margin"], rows[2]["notes"]) == ("0", "(c) The margin is 1.118.")
    assert "ada (1).json has the same name and other answers" in rows[1]["notes"]
    assert "Duplicate: ada.json counts" in done.stdout
    listed = re.findall(r"Not marked: (\S+)\. ", done.stdout)
    marked = {row["file"] for row in rows} | {"ada (1).json", "problem.json", ".hidden", "site"}
    assert set(listed) == {path.name for path in folder.iterdir()} - marked
    assert "This is a scene, and not an answer file" in done.stdout


def test_the_command_takes_the_link_too_and_names_what_is_wrong(handed_in, tmp_path, capsys):
    problem, folder = handed_in
    link, output = f"http://127.0.0.1/homework?problem={problem.to_token()}", tmp_path / "out.csv"
    command.main([link, str(folder), "-o", str(output)])
    assert len(rows_of(output.read_bytes())) == 4
    for arguments, cause in (
        ([link[:-9], folder], "cut short"),
        ([folder / "ada.json", folder], "an answer file, and not a problem"),
        ([folder / "absent", folder], "No such file"),
        ([link, folder / "ada.json"], "not a folder"),
        ([link, folder, "-o", folder], "Check the path"),
    ):
        with pytest.raises(SystemExit):
            command.main(list(map(str, arguments)))
        assert cause in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["scene", "exercises"])
def test_the_stored_examples_of_version_1_still_open_and_get_their_marks(kind):
    folder = EXAMPLES / f"homework-1-{kind}"
    problem = from_file((folder / "problem.json").read_bytes())
    assert (
        from_token(folder.with_suffix(".link").read_text().strip().partition("=")[2]).id
        == problem.id
    )
    marks = mark(problem, folder, folder / "problem.json")
    assert marks.unread == []
    assert [each.total for (each,) in marks.students] == [len(problem.titles), 1]


@pytest.mark.parametrize(
    "change",
    [
        {"asks": ["nothing"]},
        {"asks": ["margin"] * 2},
        {"asks": []},
        {"exercises": ["by-hand"]},
        {"point": [1]},
        {"point": [1e99, 1]},
        {"scene": None},
        {"scene": {"format": "svm-lab-scene", "version": 2}},
        {"title": "x" * 81},
        {"version": [1]},
    ],
)
def test_a_damaged_problem_is_refused_with_a_reason(change):
    with pytest.raises(BadData, match=r"\.$"):
        from_file(json.dumps(json.loads(problem_of(BOOK).to_file()) | change).encode())


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no TeX")
@pytest.mark.parametrize("notation", NOTATIONS)
def test_sheets_compile_with_any_text_and_hold_no_answer(tmp_path, notation):
    signs = "".join(map(chr, [*range(32, 0x250), *range(0x370, 0x400), *range(0x2000, 0x20A0)]))
    words = {
        "title": AWKWARD[2],
        "question": "\n".join([*AWKWARD, "[x]", signs]),
        "notation": notation,
    }
    named = {"axes": AWKWARD[:2], "classes": AWKWARD[3:]}
    problems = [
        problem_of(BOOK | named, **words),
        problem_of(dataset_patch("penguins"), "margin", "prediction", **words),
        problem_of(SCENES["on a number line"], point=(3,), notation=notation),
        msgspec.structs.replace(EVERY_EXERCISE, notation=notation),
    ]
    for problem in problems:
        assert_compiles(sheet(problem), tmp_path)
    plain = sheet(problem_of(BOOK, notation=notation))
    assert not re.search(r"1\.118|11/5|2\.2\b|\[U\+", plain + sheet(problems[3]))
    assert "property object" not in sheet(problems[3])


def test_an_exercises_numbers_do_not_depend_on_how_its_name_is_stored():
    keys = [EVERY_EXERCISE.tasks(name).keys() for name in ("Zoë  Ng", "ZOE\u0308 NG ", "Zoe Ng")]
    assert keys[0] == keys[1] != keys[2]
