"""Asking the room, with a real browser on each side."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

import numpy as np
import pytest
import segno
from playwright.sync_api import expect

from svm_ui.state.patches import OPENING
from tests.browser.driver import INSECURE_HOST, PHONE
from tests.browser.proxy import two_replicas
from tests.phones import Lecturer, Phone, phones_in
from tests.server import Server
from tests.support import AWKWARD
from tests.tools import AXE

THREE = "?data=three-points"


def press(tab, name):
    """A press straight after the last one counts as its double click."""
    tab.page.wait_for_timeout(900)
    tab.page.get_by_role("button", name=name, exact=True).click()


def ask(tab, kind, **fields):
    """Returns the room's address."""
    page = tab.page
    page.get_by_role("button", name="Ask the room").click()
    page.get_by_role("button", name=kind).click()
    for label, text in fields.items():
        page.get_by_label(label.replace("_", " ")).fill(text)
    page.get_by_role("button", name="Open the question").dblclick()
    expect(page.locator(".count")).to_have_text("0 answers")
    return "http://" + page.locator(".address").inner_text()


def join(new_tab, address, **options):
    student = new_tab(**PHONE | options)
    student.page.goto(address)
    return student


def status(student):
    return student.page.get_by_role("status")


def pixel(student, point):
    """Where the phone has drawn this point."""
    return student.page.evaluate(
        """async ([x, y]) => {
            const { board } = await import(document.querySelector("script[type=module]").src);
            const { left, top } = board.plot.element.getBoundingClientRect();
            return [left + board.plot.toX(x), top + board.plot.toY(y)];
        }""",
        list(map(float, point)),
    )


def swipe(student, start, end):
    device = student.context.new_cdp_session(student.page)
    path = np.linspace(pixel(student, start), pixel(student, end), 6).tolist()
    for kind, places in [
        ("touchStart", path[:1]),
        *(("touchMove", [at]) for at in path),
        ("touchEnd", []),
    ]:
        touches = [{"x": x, "y": y} for x, y in places]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def test_120_phones_and_a_real_one_draw_lines_over_plain_http(new_tab, server):
    lecturer = new_tab(server.url.replace("127.0.0.1", INSECURE_HOST)).open(THREE + "&present=1")
    address = ask(lecturer, "Draw the best line")
    assert address.startswith(
        f"http://{INSECURE_HOST}:"
    ) and "--classroom" not in lecturer.page.inner_text("dialog")
    expected = segno.make(address, error="m", micro=False).svg_data_uri(light="#fff", omitsize=True)
    assert unquote(lecturer.page.locator("dialog img").get_attribute("src")) == unquote(expected)

    student, heard = join(new_tab, address), []
    student.page.on("response", lambda reply: heard.append(reply))
    expect(status(student)).to_contain_text("not answered yet")
    assert not student.page.evaluate("isSecureContext")
    crowd = phones_in(server.url, address.rpartition("/")[2], 120)
    start, end = crowd[0].look()["shown"]["ends"]
    with ThreadPoolExecutor(20) as pool:
        list(
            pool.map(
                lambda each, y: each.answer(ends=[[0, y], [1, y]]), crowd, np.linspace(0, 4, 120)
            )
        )
    swipe(student, start, (-0.5, 3))  # the best line is x₁ + 2x₂ = 5.5
    swipe(student, end, (3.5, 1))
    expect(status(student)).to_contain_text("Your answer is in")
    expect(lecturer.page.locator(".count")).to_have_text("121 answers")

    for tab in (student, lecturer):
        tab.page.reload()
    second = new_tab(beside=student)
    second.page.goto(address)
    for tab in (student, second):
        expect(status(tab)).to_contain_text("Your answer is in")
    expect(lecturer.page.locator(".count")).to_have_text("121 answers")
    lecturer.page.wait_for_timeout(900)
    lecturer.page.get_by_role("button", name="Close and show the answers").dblclick()
    expect(status(student)).to_contain_text("closed, and your answer is counted")
    expect(lecturer.page.locator("dialog .legend")).to_contain_text("the room's lines")
    assert "boundary" not in student.page.inner_text("body") + heard[-1].text()

    lecturer.page.wait_for_timeout(900)
    lecturer.keyboard.press("PageDown")
    expect(status(student)).to_contain_text("beats 120 of the room's 121")
    assert int(status(student).inner_text().split("%")[0].split()[-1]) >= 95
    expect(student.page.locator(".legend")).to_contain_text("boundary")
    assert not [url for url in student.requests if "plotly" in url or "static/js" in url]

    lecturer.keyboard.press("z")  # which must not undo the scene behind
    lecturer.keyboard.press("Escape")
    assert len(lecturer.settle().scene.t) == 3
    assert lecturer.canvas.evaluate("root => root.matches('.presenting')")


def test_one_room_goes_through_several_questions_and_words_stay_text(new_tab):
    lecturer = new_tab().open(THREE)
    address, page = ask(lecturer, "Pick the support vectors"), lecturer.page
    expect(page.locator("dialog")).to_contain_text("svm-lab --classroom")
    student = join(new_tab, address, color_scheme="dark")
    expect(status(student)).to_contain_text("not answered yet")
    for point in ((1, 1), (2, 0), (2, 3), (2, 0)):
        student.page.touchscreen.tap(*pixel(student, point))
    expect(status(student)).to_contain_text("Your answer is in")
    lecturer.keyboard.press("Escape")
    slide = new_tab(beside=lecturer).open("margin?step=why-wide&data=three-points")
    for tab in (lecturer, slide):
        expect(tab.canvas.locator(".plot")).to_be_hidden()
    expect(new_tab(beside=lecturer).open("kernels").canvas.locator(".plot")).to_be_visible()
    press(lecturer, "Back to the question")
    press(lecturer, "Close and show the answers")
    press(lecturer, "Reveal the solution")
    expect(slide.canvas.locator(".plot")).to_be_visible()
    expect(status(student)).to_contain_text("Right. You found every support vector")

    press(lecturer, "New question")
    page.get_by_role("button", name="Choose an answer").click()
    page.get_by_label("Your question").fill(AWKWARD[1])
    press(lecturer, "Open the question")
    expect(page.get_by_role("alert")).to_contain_text("Write from 2 to 6 answers")
    page.get_by_label("The answers").fill("\n".join(AWKWARD))
    page.reload()
    press(lecturer, "Open the question")
    expect(student.page.get_by_role("heading")).to_have_text(AWKWARD[1])
    expect(student.page.locator(".option span")).to_have_text(AWKWARD)
    for k in (0, 2):
        student.page.locator(".option").nth(k).tap()
    expect(status(student)).to_contain_text("Your answer is in")
    press(lecturer, "Close and show the answers")
    expect(page.locator(".option b:last-child")).to_have_text(["0", "0", "1", "0", "0"])
    page.wait_for_timeout(900)
    page.locator(".option").nth(2).click()
    expect(status(student)).to_have_text("Right. You chose C.")

    press(lecturer, "New question")
    expect(page.get_by_label("Your question")).to_have_value("")
    press(lecturer, "End the room")
    expect(status(student)).to_contain_text("There is no room")


def test_a_room_is_joined_by_its_number_and_long_options_fit_a_small_projector(new_tab, server):
    lecturer = new_tab(width=1024, height=768).open(THREE)
    options = "\n".join(f"{k} " + "long words " * 10 for k in range(6))
    address = ask(lecturer, "Choose an answer", Your_question="Why " * 70, The_answers=options)
    student = join(new_tab, server.url + "room")
    student.page.get_by_label("The room's number").fill(address.rpartition("/")[2])
    student.keyboard.press("Enter")
    expect(student.page.locator(".option")).to_have_count(6)
    press(lecturer, "Close and show the answers")
    for part in (
        lecturer.page.locator(".option").last,
        lecturer.page.get_by_text("Click the right"),
    ):
        expect(part).to_be_in_viewport(ratio=1)


def test_an_answer_made_out_of_reach_is_sent_later_and_is_not_called_in_until_then(new_tab, server):
    lecturer = Lecturer(server.url)
    lecturer.ask("choice", OPENING, text="Which?", options="a\nb")
    student = join(new_tab, f"{server.url}room/{lecturer.code}")
    expect(status(student)).to_contain_text("not answered yet")
    student.context.set_offline(True)
    student.page.locator(".option").last.tap()
    expect(status(student)).to_contain_text("Your answer is not in yet")
    student.context.set_offline(False)
    expect(status(student)).to_contain_text("Your answer is in")

    student.context.set_offline(True)
    student.page.locator(".option").first.tap()
    assert lecturer.move("closed")["shown"]["counts"] == [0, 1]
    student.context.set_offline(False)
    expect(student.page.locator(".option.chosen")).to_contain_text("B")
    expect(status(student)).to_contain_text("closed before this answer arrived")


def test_after_a_restart_both_sides_are_told_to_start_again(new_tab):
    with (server := Server()):
        lecturer = new_tab(server.url).open(THREE)
        student = join(new_tab, first := ask(lecturer, "Draw the best line"))
        expect(status(student)).to_contain_text("not answered yet")
    expect(status(student)).to_contain_text("Trying again")
    with server:
        expect(status(student)).to_contain_text("To start again", timeout=15_000)
        expect(lecturer.page.locator("dialog").get_by_role("alert")).to_contain_text("Start again")
        press(lecturer, "Open the question")
        expect(lecturer.page.locator(".count")).to_be_visible()  # until then it is the old room's
        expect(lecturer.page.locator(".count")).to_have_text("0 answers")
        assert lecturer.page.locator(".address").inner_text() not in first


@pytest.mark.skipif(not shutil.which("nginx"), reason="no nginx")
def test_behind_two_replicas_a_rooms_address_leads_to_the_one_that_holds_it(new_tab, tmp_path):
    with two_replicas(tmp_path) as (url, first, second):
        held = {first.url: 0, second.url: 0}
        for _ in range(24):
            lecturer = Lecturer(url)
            lecturer.ask("pick", OPENING)
            for phone in phones_in(url, lecturer.code, 5):
                phone.answer(chosen=[1])
            assert lecturer.call("projector")["count"] == 5
            for replica in held:
                held[replica] += Phone(replica, lecturer.code).look()["status"] == 200
        assert sum(held.values()) == 24 and min(held.values()) > 0

        lecturer = new_tab(url).open(THREE)
        student = join(new_tab, ask(lecturer, "Pick the support vectors"))
        expect(status(student)).to_contain_text("not answered yet")
        student.page.touchscreen.tap(*pixel(student, (1, 1)))
        expect(lecturer.page.locator(".count")).to_have_text("1 answer")


@pytest.mark.skipif(not AXE.exists(), reason="no axe-core: run python -m tests.tools, with npm")
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_both_sides_work_by_keyboard_and_axe_finds_nothing_serious(new_tab, theme):
    lecturer = new_tab(color_scheme=theme).open(THREE)
    student = join(new_tab, ask(lecturer, "Pick the support vectors"), color_scheme=theme)
    expect(status(student)).to_contain_text("not answered yet")
    for key in ("Tab", "n", "Enter"):
        student.keyboard.press(key)
    expect(lecturer.page.locator(".count")).to_have_text("1 answer")
    for tab in (lecturer, student):
        tab.page.add_script_tag(path=AXE)
        found = tab.page.locator(".svm-room").evaluate(
            "async root => (await axe.run(root)).violations"
        )
        assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []
