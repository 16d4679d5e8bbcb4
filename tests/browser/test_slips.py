"""Slips of the hand and of the keyboard, none of which may change the scene without a word."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE

EMPTY = (3.4, -2.4)  # no point of the opening scene is near it
PAUSE = 550  # milliseconds, after which a click is not half of a double one


def count(tab):
    return len(tab.settle().scene.t)


@pytest.mark.parametrize("menu", ["Data sets", "Share", "Notation", "Lessons", "Main menu"])
def test_a_click_that_closes_a_menu_adds_no_point(tab, menu):
    before, place = count(tab.open()), (-3.6, -2.6)
    button = tab.page.get_by_role("button", name=menu, exact=True)
    tab.open_menu(button)
    tab.click(place)
    expect(button).to_have_attribute("aria-expanded", "false")
    assert count(tab) == before
    tab.page.wait_for_timeout(PAUSE)
    assert count(tab.click(place)) == before + 1


def test_a_click_that_enters_a_typed_number_adds_no_point(tab):
    before = count(tab.open())
    tab.canvas.get_by_label("Cost C, exact value").fill("7")
    assert count(tab.click(EMPTY)) == before
    assert tab.scene.C == 7


def test_a_double_click_counts_as_one_click(tab):
    before = tab.open().scene.labels.tolist()
    tab.mouse.dblclick(*tab.pixel(EMPTY))
    assert tab.settle().scene.labels.tolist() == [*before, 0]
    tab.page.wait_for_timeout(PAUSE)
    tab.mouse.dblclick(*tab.pixel(EMPTY))
    assert tab.settle().scene.labels.tolist() == [*before, 1]


def test_a_ctrl_click_adds_no_point(tab):
    before = count(tab.open())
    tab.keyboard.down("Control")
    assert count(tab.click(EMPTY)) == before


def test_a_gentoo_that_is_flipped_twice_is_a_gentoo(tab):
    scene = tab.open("?data=penguins-all").scene
    gentoo, adelie = scene.points[scene.points[:, 0].argmax()], scene.points[:, 0].argmin()
    labels = np.delete(scene.labels, adelie)
    assert (tab.click(gentoo).scene.labels != scene.labels).sum() == 1
    tab.click(scene.points[adelie], button="right").page.reload()
    assert tab.settle().click(gentoo).scene.labels.tolist() == labels.tolist()


def test_two_flips_in_the_table_give_a_point_its_own_class_again(tab):
    labels = tab.open("?data=four-blobs&n=12").press("Table").scene.labels.tolist()
    row = labels.index(3)
    for label in (0, 3):
        assert tab.press(f"Flip the class of row {row + 1}").scene.labels[row] == label


def test_clear_leaves_no_scaling_and_no_eraser_behind(tab):
    tab.open("?data=penguins&kernel=polynomial&degree=2").press("Hard").press("Erase")
    tab.press("Clear").press("Snap")
    for label, places in (("1", [(-1, 1), (1, -1)]), ("2", [(1, 1), (-1, -1)])):
        tab.keyboard.press(label)
        for place in places:
            tab.settle().click(place)
    assert (tab.scene.classes, tab.fact("Optimal value")) == ((), "1/4")


@pytest.mark.parametrize(
    ("link", "name", "text", "in_use"),
    [
        ("moons", "Width σ", "0", "1"),
        ("xor", "Degree", "2.5", "2"),
        ("overlap", "Cost C", "much", "1"),
        ("overlap", "Cost C", "", "1"),
        ("blobs", "Cost C", "-1", "∞"),
    ],
)
def test_a_box_goes_back_to_the_value_in_use(tab, link, name, text, in_use):
    before = tab.open(f"?data={link}").state
    box = tab.canvas.locator(f".control:has-text('{name}') input.number")
    for key in ("Enter", "Tab"):
        box.fill(text)
        tab.keyboard.press(key)
        expect(box).to_have_value(in_use)
        expect(tab.canvas.get_by_text("was not used")).to_have_count(int(bool(text)))
        assert tab.settle().state == before


def test_the_focus_shows_a_cursor_and_outlives_its_button(tab):
    tab.open("?data=overlap").press("Hard").canvas.get_by_role("button", name="Present").focus()
    tab.keyboard.press("Tab")
    expect(tab.canvas.locator(".cursor")).to_be_visible()
    tab.canvas.get_by_role("button", name="Use a soft margin").press("Enter")
    expect(tab.canvas.locator(".plot")).to_be_focused()
    clear = tab.canvas.get_by_role("button", name="Clear")
    clear.press("Enter")
    assert count(tab) == 0
    expect(clear).to_be_disabled()
    expect(clear).to_be_focused()


def test_a_run_of_arrows_is_one_step_of_undo(tab):
    start = tab.open("?data=overlap").state["scene"]
    tab.canvas.locator(".plot").focus()
    for key in ["n", *["ArrowUp"] * 4, "ArrowLeft"]:
        tab.keyboard.press(key)
    first = tab.settle().state["scene"]
    for key in ["n", *["ArrowDown"] * 3]:
        tab.keyboard.press(key)
    second = tab.settle().state["scene"]
    for _ in range(3):
        tab.canvas.get_by_role("slider", name="Cost C").press("ArrowRight")
    assert start != first != second != tab.settle().state["scene"]
    assert [tab.press("Undo").state["scene"] for _ in range(3)] == [second, first, start]


@pytest.mark.parametrize(
    ("kernel", "undo", "second"),
    [
        (("л", "KeyK"), ("я", "KeyZ"), ("2", "Digit2")),  # Russian
        (("k", "KeyK"), ("z", "KeyW"), ("é", "Digit2")),  # AZERTY
        (("k", "KeyV"), ("z", "Slash"), ("2", "Numpad2")),  # Dvorak
    ],
)
def test_shortcuts_work_on_other_keyboards(tab, kernel, undo, second):
    def press(key, code):
        tab.canvas.dispatch_event("keydown", {"key": key, "code": code})
        return tab.settle()

    tab.open()
    assert press(*kernel).scene.kernel_name == "polynomial"
    assert press(*undo).scene.kernel_name == "linear"
    assert press(*second).click(EMPTY).scene.labels[-1] == 1


def test_a_finger_leaves_no_label_over_the_points(new_tab):
    tab = new_tab(**PHONE).open("?data=overlap")
    place = tab.pixel(tab.scene.points[0])
    for _ in range(2):
        tab.page.touchscreen.tap(*place)
        tab.settle().page.wait_for_timeout(300)
        expect(tab.canvas.locator(".hovertext")).to_be_hidden()
