"""Homework from the lecturer's scene to the marks, and the exercises on a slow line."""

from pathlib import Path

from playwright.sync_api import expect

from svm_ui.exercises import EXERCISES
from svm_ui.homework.marking import mark
from svm_ui.homework.problem import Problem, from_file
from tests.browser.driver import BLOCK_LIVE_SOCKET
from tests.support import AWKWARD, ROOT

DELAY_LIVE_SOCKET = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  if (this.url.includes("lab/live")) setTimeout(() => send.call(this, data), 400);
  else send.call(this, data);
};"""


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def download(tab, name, folder):
    with tab.page.expect_download() as saved:
        button(tab, name).click()
    saved.value.save_as(path := Path(folder) / saved.value.suggested_filename)
    return path


def fill(tab, *texts):
    """The boxes of this part, which follow the name's."""
    for box, text in zip(tab.canvas.get_by_role("textbox").all()[1:], texts, strict=True):
        box.fill(text)


def test_a_scene_becomes_a_problem_and_a_students_file_gets_its_marks(new_tab, tmp_path):
    lecturer = new_tab().open("?data=three-points").press("Share")
    page = lecturer.page
    button(lecturer, "Make a problem from this scene").click()
    page.get_by_label("Title").fill(AWKWARD[4])
    page.get_by_label("Your question").fill("\n".join(AWKWARD))
    for part in ("Support vectors", "w and b", "A prediction"):
        page.get_by_text(part, exact=True).click()
    button(lecturer, "Make the problem").click()
    expect(page.get_by_text("A prediction needs a point")).to_be_visible()
    page.get_by_label("The point to predict at").fill("1, 1")
    button(lecturer, "Make the problem").click()
    button(lecturer, "Edit the problem").click()
    page.wait_for_url("**draft=**")
    page.reload()
    expect(page.get_by_label("Title")).to_have_value(AWKWARD[4])
    page.get_by_label("The point to predict at").fill("1, 3/2")
    button(lecturer, "Make the problem").click()
    expect(button(lecturer, "Problem file")).to_be_visible()
    page.reload()
    problem_file = download(lecturer, "Problem file", tmp_path)
    assert "(1, 1.5)" in download(lecturer, "LaTeX sheet", tmp_path / "sheet").read_text()
    link = page.get_by_role("region", name="the link").inner_text()

    student, heard = new_tab(), []
    student.page.on(
        "websocket", lambda line: line.on("framereceived", lambda data: heard.append(data))
    )
    student.open(link.removeprefix(student.url))
    assert student.canvas.locator(".prompt").inner_text() == "\n".join(AWKWARD)
    student.click((1, 1)).click((2, 3)).press("Next part")
    fill(student, "2/5", "0,8", "-2 1/5")
    student.press("Next part").page.reload()
    fill(student.settle(), "0.6", "1")
    student.keyboard.press("Escape")
    student.canvas.get_by_label("Your name").fill("=Ada")  # and straight on to the button
    download(student, "Save my answers", tmp_path / "answers")
    expect(student.canvas).to_contain_text("Every part has an answer")
    assert not any(word in str(data) for data in heard for word in ('"boundary"', "11/5"))
    assert len(student.go_to("Playground").scene.t) == 30
    assert student.go_to("Homework").canvas.get_by_label("Your name").input_value() == "=Ada"

    ((script,),) = mark(from_file(problem_file.read_bytes()), tmp_path / "answers").students
    assert script.faults == [None, None, "The score is −3/5."]


def test_exercises_are_set_from_a_file_and_keep_apart_from_another_problem(new_tab, tmp_path):
    lecturer = new_tab()
    lecturer.page.goto(lecturer.url + "set-problem")
    for title in ("Mark the support vectors", "Compute a kernel's value"):
        lecturer.page.get_by_text(title).click()
    button(lecturer, "Make the problem").click()
    problem_file = download(lecturer, "Problem file", tmp_path)
    problem = from_file(problem_file.read_bytes())
    picking, typing = problem.tasks("Bo").values()

    student = new_tab()
    student.page.add_init_script(BLOCK_LIVE_SOCKET)
    student.page.goto(student.url + "homework")
    chooser = student.page.locator("input[type=file]")
    chooser.set_input_files({"name": "x.json", "mimeType": "text/plain", "buffer": b"{}"})
    expect(student.page.get_by_text("This is not a problem.")).to_be_visible()
    chooser.set_input_files(problem_file)
    student.settle().enter("Your name", "Bo")
    for point in picking.wanted():
        student.click(picking.start.X[point])
    other = Problem("Another", exercises=problem.exercises).to_token()
    assert student.open(f"homework?problem={other}").scene.t.size == 0
    student.open(f"homework?problem={problem.to_token()}").press("Next part")
    fill(student, *map(str, typing.worked()[0].numbers.values()))
    download(student, "Save my answers", tmp_path / "answers")
    ((script,),) = mark(problem, tmp_path / "answers").students
    assert script.total == 2


def test_two_tabs_hold_one_set_of_answers_and_a_double_click_saves_one_file(new_tab, tmp_path):
    problem = Problem("Tabs", exercises=("kernel-value", "first-step"))
    link, saved = f"homework?problem={problem.to_token()}", []
    answers = [map(str, t.worked()[0].numbers.values()) for t in problem.tasks("Di").values()]
    first = new_tab().open(link)
    second = new_tab(beside=first).open(link).enter("Your name", "Di")
    fill(second, *answers[0])
    expect(first.canvas).to_contain_text("1 of 2 answered")
    fill(first.settle().press("Next part"), *answers[1])
    for tab in (first, second):
        tab.page.on("download", lambda file: saved.append(file))
    expect(second.canvas).to_contain_text("2 of 2 answered")
    button(second, "Save my answers").dblclick(delay=100)
    expect(first.canvas).to_contain_text("The file is among your downloads")
    second.page.wait_for_timeout(500)
    assert len(saved) == 1
    saved[0].save_as(tmp_path / "answers.json")
    assert mark(problem, tmp_path).students[0][0].total == 2
    expect(new_tab(beside=first).open(link).canvas).to_contain_text("Every part has an answer")


def test_enter_checks_points_that_were_clicked(tab):
    exercise = EXERCISES["mark-support-vectors"](4)
    tab.open("exercises?exercise=mark-support-vectors&seed=4")
    for point in exercise.wanted():
        tab.click(exercise.start.X[point])
    tab.keyboard.press("Enter")
    expect(tab.canvas).to_contain_text("The solver agrees")


def test_on_a_slow_line_nothing_typed_is_lost_between_parts(tab, tmp_path):
    problem = Problem("Slow", exercises=("kernel-value", "first-step"))
    tab.page.add_init_script(DELAY_LIVE_SOCKET)
    tab.open(f"homework?problem={problem.to_token()}").enter("Your name", "Cy")
    first, second = (map(str, t.worked()[0].numbers.values()) for t in problem.tasks("Cy").values())
    fill(tab, *first)
    button(tab, "Next part").click()
    tab.canvas.get_by_role("textbox").last.focus()
    tab.keyboard.type("99")  # too soon, and meant for the next part
    fill(tab.settle(), *second)
    download(tab, "Save my answers", tmp_path)
    assert mark(problem, tmp_path).students[0][0].total == 2


def test_a_saved_file_carries_the_work_to_another_computer(tab):
    folder = ROOT / "tests/stored/homework-1-exercises"
    tab.open(folder.with_suffix(".link").read_text().strip()[1:]).press("Open my answers")
    chooser = tab.page.locator("input[type=file]")
    chooser.set_input_files(folder.with_name("homework-1-scene") / "example-a.json")
    expect(tab.page.get_by_text("answers another problem")).to_be_visible()
    chooser.set_input_files(folder / "example-a.json")
    expect(tab.canvas).to_contain_text("15 of 15 answered")
    expect(tab.canvas.get_by_label("Your name")).to_have_value("Example A")


def test_on_a_slow_line_check_judges_what_was_just_typed_and_counts_each_answer_once(tab):
    tab.page.add_init_script(DELAY_LIVE_SOCKET)
    tab.open("?hide=1").open("exercises?exercise=kernel-value&seed=3")
    box, notices = tab.canvas.get_by_role("textbox"), tab.canvas.locator(".notices")
    expect(tab.canvas.locator(".prompt")).to_contain_text("Give the exact value")
    for _ in range(3):
        expect(tab.press("Check").canvas).to_contain_text("did not count as a try")
    box.fill("1 1/2")
    button(tab, "Check").dblclick()
    expect(notices).to_contain_text("3/2 is too")
    expect(tab.settle().press("Check").canvas).not_to_contain_text("Hint")
    box.fill("1000")
    box.press("Enter")
    expect(notices).to_contain_text("Hint")
    (right,) = EXERCISES["kernel-value"](3).worked()[0].numbers.values()
    box.fill(f"{right:g}")
    button(tab, "Check").click()
    expect(notices).to_contain_text("Press Next to go on")


def test_a_mistyped_exercise_or_step_is_reported(tab):
    for link in ("exercises?exercise=by-hnad", "margin?step=scroe&data=moons"):
        expect(tab.open(link).page.get_by_text("which is not on this page")).to_be_visible()
    assert (
        tab.open("exercises?exercise=By-Hand").canvas.get_attribute("data-view").endswith("by-hand")
    )


def test_a_scene_with_no_solution_is_refused_before_the_question_is_written(tab):
    tab.open("?data=xor&kernel=linear&C=inf").press("Share")
    button(tab, "Make a problem from this scene").click()
    expect(tab.page.get_by_text("so the problem has no answer")).to_be_visible()
