"""Nothing typed is lost: in the table of points, or in a formula's box."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import BLOCK_LIVE_SOCKET

XOR = [[1, 1, 1], [-1, 1, -1], [-1, -1, 1], [1, -1, -1]]


def cell(tab, row, column):
    return tab.canvas.get_by_label(f"Row {row}, {column}", exact=True)


def rows(tab):
    """Once all that was typed has been read."""
    tab.page.wait_for_timeout(300)
    scene = tab.settle().scene
    return [[*point, label] for point, label in zip(scene.points.tolist(), scene.t, strict=True)]


@pytest.fixture
def empty(tab):
    return tab.open().press("Clear").press("Table")


@pytest.mark.parametrize("delay", [0, 60])
@pytest.mark.parametrize("has_socket", [True, False])
def test_xor_typed_row_by_row_at_any_speed(tab, has_socket, delay):
    if not has_socket:
        tab.page.add_init_script(BLOCK_LIVE_SOCKET)
    cell(tab.open("?kernel=polynomial&degree=2").press("Clear").press("Table"), 1, "x₁").click()
    for key in "1\t1\t\t-1\t1\t-1\t-1\t-1\t\t1\t-1\t-1\t":
        tab.keyboard.press(key.replace("\t", "Tab"), delay=delay)
    expect(cell(tab, 4, "Class")).to_have_value("−1")
    assert rows(tab) == XOR
    assert tab.fact("Optimal value") == "1/4"


def test_the_class_is_picked_with_the_mouse_and_the_last_number_stays(empty):
    cell(empty, 1, "x₁").click()
    for key in "1\t1\t\t-1\t1":
        empty.keyboard.press(key.replace("\t", "Tab"))
    empty.press("Flip the class of row 2")
    cell(empty, 3, "x₁").click()
    for key in "-1\t-1\t":
        empty.keyboard.press(key.replace("\t", "Tab"))
    assert rows(empty) == XOR[:3]
    assert rows(empty.press("Delete row 1")) == XOR[1:3]


def test_a_value_survives_a_click_away_and_is_one_step_of_undo(tab):
    before = rows(tab.open("?data=three-points").press("Table"))
    cell(tab, 1, "x₁").fill("√2/2")
    tab.page.get_by_role("heading", level=1).click()
    assert rows(tab)[0][0] == pytest.approx(0.5**0.5)
    expect(cell(tab, 1, "x₁")).to_have_value("√2/2")
    assert rows(tab.press("Undo")) == before

    cell(tab, 3, "x₂").fill("2.5")
    tab.click(before[0][:2], button="right")  # which deletes that point, and renumbers the others
    assert rows(tab) == [before[1], [2, 2.5, 1]]
    cell(tab, 1, "x₁").fill("40")
    tab.press("Table")
    assert rows(tab)[0][0] == 40 < tab.scene.view[1]


def test_a_mistake_stays_in_its_cell_through_a_reload_and_says_what_is_wrong(tab):
    before = rows(tab.open("?data=three-points").press("Table"))
    tab.enter("Row 2, x₂", "<b>two").enter("Row 4, x₁", "3")
    tab.page.reload()
    expect(tab.settle().canvas.locator(".points .fault")).to_contain_text("Row 2: “<b>two” is no")
    expect(cell(tab, 2, "x₂")).to_have_attribute("aria-invalid", "true")
    expect(cell(tab, 4, "x₁")).to_have_value("3")
    assert rows(tab) == before
    tab.enter("Row 2, x₂", "-1/2").enter("Row 4, x₂", "2")
    assert rows(tab) == [before[0], [2, -0.5, -1], before[2], [3, 2, 1]]


@pytest.mark.parametrize("between", ["\t", ", ", ",", " ", ";"])
def test_rows_are_pasted_from_a_spreadsheet_or_a_text(empty, between):
    empty.context.grant_permissions(["clipboard-read", "clipboard-write"])
    text = "\r\n".join(between.join(map(str, row)) for row in XOR)
    empty.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    cell(empty, 1, "x₁").click()
    empty.keyboard.press("Control+V")
    assert rows(empty) == XOR


def test_typing_runs_on_from_one_page_of_rows_to_the_next(tab):
    cell(tab.open("?data=moons&n=50&C=1").press("Table"), 51, "x₁").click()
    for key in "1\t1\t-1\t2\t2\t\t":
        tab.keyboard.press(key.replace("\t", "Tab"), delay=80)
    assert rows(tab)[50:] == [[1, 1, -1], [2, 2, 1]]
    tab.press("Earlier rows").enter("Row 1, x₁", "0.125")
    assert rows(tab)[0][0] == 0.125


def test_a_formula_is_kept_on_a_click_away_and_its_mistake_is_marked(tab):
    tab.open("?data=rings").unfold().press("Type a map φ")
    box = tab.canvas.get_by_label("φ(x) =")
    box.fill("x1, <img src=x> + 1")
    tab.page.get_by_role("heading", level=1).click()
    expect(tab.settle().canvas.locator(".text-box mark")).to_have_text("img")
    expect(tab.canvas.locator(".text-box code").first).to_have_text("x1, <img src=x> + 1")
    assert "boundary" not in tab.traces()
    expect(tab.enter("φ(x) =", "x2, 1 + log(x1)").canvas.locator("mark")).to_have_text("log(x1)")
    assert tab.traces()["undefined here"][0, 0] < 0
    expect(tab.press("Undo").press("Undo").canvas.get_by_label("φ(x) =")).to_have_value(
        "x1, x2, x1^2 + x2^2"
    )
    assert tab.fact("Errors") == "0"


def test_a_box_beside_a_slider_reads_fractions_and_refuses_what_it_cannot_read(tab):
    box = tab.open("?data=overlap").canvas.get_by_label("Cost C, exact value")
    for text, C in (("1/2", 0.5), ("10^3", 1000), ("0,25", 0.25), ("√4", 2), ("2 C", 2), ("−1", 2)):
        box.fill("")
        box.press_sequentially(text)
        tab.keyboard.press("Enter")
        assert tab.settle().scene.C == C
        expect(box).to_have_value(f"{C:g}")
        refusal = tab.canvas.get_by_text(f"“{text}” was not used.")
        expect(refusal).to_have_count(int(text in ("2 C", "−1")))
    box.fill("1/8")
    tab.page.get_by_role("heading", level=1).click()
    expect(box).to_have_value("0.125")


def test_new_points_keep_nothing_that_was_set_for_the_old(tab):
    tab.open("?data=penguins").unfold().enter("Your w", "1, 1").enter("Test point", "40, 18")
    scene = tab.press("Clear").scene
    assert (scene.scaling, scene.axes, scene.classes) == (None, ("x₁", "x₂"), ())
    expect(tab.canvas.get_by_label("Your w")).to_have_value("")
    assert "test point" not in tab.traces()
    assert tab.press("Undo").scene.scaling


def test_a_number_line_keeps_the_heights_through_a_drag_and_the_table(tab):
    tab.open("?data=three-points&C=1").unfold().tick("Number line").drag((1, 0), (0.75, 0.3))
    tab.press("Table").enter("Row 3, x₁", "4").enter("Row 4, x₁", "5")
    np.testing.assert_allclose(tab.traces()["class +1"], [[4, 0], [5, 0]])
    points = tab.tick("Number line").scene.points
    np.testing.assert_allclose(points, [[0.75, 1], [2, 0], [4, 3], [5, 0]], atol=0.02)


def test_a_paste_that_does_not_fit_is_refused_and_a_double_click_deletes_one_row(tab):
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    before = rows(tab.open("?data=xor-corners").press("Table"))
    for text in ("1\t2.5\t1\t-1\n2\t3.5\t0\t1", "(1, 2), +"):
        tab.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        cell(tab, 5, "x₁").click()
        tab.keyboard.press("Control+V")
        expect(tab.canvas.locator(".points .fault")).to_contain_text("Paste it into Your data")
        assert rows(tab) == before
    tab.canvas.get_by_label("Delete row 1").dblclick(delay=80)
    assert rows(tab) == before[1:]


def test_on_a_phone_the_table_opens_in_view(new_tab):
    tab = new_tab(width=390, height=780, has_touch=True, is_mobile=True).open("?data=three-points")
    expect(cell(tab.press("Table"), 4, "x₁")).to_be_in_viewport()
