"""The dialog that brings in a file or pasted text."""

import numpy as np
import pytest
from playwright.sync_api import expect

from svm_ui.state.scene import HOME
from tests.browser.loading import paste, upload, use
from tests.core.reading.files import SIX, SIX_ROWS, matlab, six, workbook
from tests.support import AWKWARD, ROOT

TREES = six("{x},{y},{tree}", "a,b,kind", tree=["oak", "elm", "ash"] * 2)


def expect_menus(tab, **values):
    """An empty value is an open question, which is marked."""
    for title, value in values.items():
        expect(tab.menu(title)).to_have_value(value)
    marks = tab.page.get_by_role("dialog").get_by_text("choose", exact=True)
    expect(marks).to_have_count(list(values.values()).count(""))


def expect_text(tab, text):
    expect(tab.page.get_by_role("dialog")).to_contain_text(text)


def test_a_doubtful_label_is_left_open_and_the_rest_follows_from_the_answer(tab):
    upload(tab.open().press("Your data"), (ROOT / "tests/awkward/text_feature.csv").read_bytes())
    expect_text(tab, "Say which column is the label: 'Gender', 'Purchased'.")
    expect_menus(tab, Header="Column names", Label="", Across="", Up="")
    expect(tab.page.get_by_role("button", name="Use these points")).to_be_disabled()
    expect_menus(tab.choose("Label", "Purchased"), Across="Age", Up="Salary")
    expect_menus(tab.choose("Across", "Salary"), Across="Salary", Up="Age")
    scene = use(tab, 6)
    assert (scene.points[0].tolist(), scene.t[:2].tolist()) == ([18500, 21], [-1, 1])
    expect(tab.canvas.locator(".classes button")).to_have_text(["+1 (class 1)", "−1 (class 0)"])


def test_the_decimal_marks_answer_keeps_every_other_answer(tab):
    rows = six("{n},{n}00;{n}{n};-{n};{tree}", "a;b;c;kind").replace(",", ".")
    upload(tab.open().press("Your data"), rows)
    tab.choose("Across", "c").choose("Up", "a").choose("Class +1", "oak")
    expect_text(tab, "could be 1100 or 1.1")
    expect_menus(tab, Decimal="", Across="c", Up="a")
    expect_menus(tab.choose("Decimal", "Comma: 1,5"), Across="c", Up="a", **{"Class −1": "elm"})
    scene = use(tab, 6)
    assert (scene.points[0].tolist(), scene.classes) == ([-1, 1100], ("oak", "elm"))


def test_the_sheet_the_header_and_the_variables_are_shown_or_asked(tab):
    upload(tab.open().press("Your data"), workbook(SIX_ROWS[:4], [[0, 0, 1], *SIX_ROWS]))
    expect_menus(tab, Sheet="")
    expect_menus(tab.choose("Sheet", "s1"), Sheet="s1", Header="")
    assert use(tab.choose("Header", "Column names"), 6).points.tolist() == SIX

    X, y = np.array(SIX), np.array(SIX_ROWS)[:, 2]
    upload(tab.press("Your data"), matlab(Xtest=-X[:4], ytest=y[:4], Xtrain=X, ytrain=y))
    expect_menus(tab, Variables="Xtrain, ytrain", Label="ytrain", Across="Xtrain1")
    expect_text(tab, "The test set has 4 rows.")
    assert use(tab.choose("Variables", "Xtest, ytest"), 4).points.tolist() == (-X[:4]).tolist()


def test_the_open_tab_is_the_one_that_is_read(tab):
    upload(tab.open().press("Your data"), six("{x},{y},{t}"))
    expect_text(tab, "Use these 6 points")
    tab.page.get_by_role("tab", name="Paste").click()
    expect(tab.page.get_by_role("button", name="Use these")).to_have_count(0)
    expect_text(paste(tab, "1, 1, a\n2, 0, b\n2, 3, b"), "Use these 3 points")
    tab.page.get_by_role("tab", name="Upload").click()
    expect_text(tab, "Use these 6 points")
    tab.page.get_by_role("tab", name="Paste").click()
    assert use(tab, 3).points.tolist() == [[1, 1], [2, 0], [2, 3]]


def test_answers_outlive_the_header_an_edit_and_a_closed_dialog(tab):
    text = six("{x},{y},{t}", "0,1,0", t=[1, 0] * 3)
    paste(tab.open().press("Your data"), text).choose("Class +1", "0").choose("Across", "column 2")
    expect_menus(tab.choose("Header", "Column names"), Across="1", Up="0", **{"Class +1": "0"})
    tab.mouse.click(5, 400)
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    box = tab.press("Your data").page.get_by_role("dialog").get_by_role("textbox")
    expect(box).to_have_value(text)

    box.fill(text.replace("0,1,0", "a,b,c") + "9,x9,0")
    tab.page.get_by_role("button", name="Use these 6 points").click()
    expect_text(tab, "Left out: 1 row (b is not a number).")
    scene = use(tab, 6)
    assert (scene.axes, scene.classes) == (("b", "a"), ("0", "1"))
    expect(tab.press("Your data").page.get_by_role("tab", selected=True).last).to_have_text(
        "Upload"
    )
    tab.page.get_by_role("tab", name="Paste").click()
    expect(box).to_have_value("")


def test_a_double_click_on_use_adds_no_point(tab):
    paste(tab.open().press("Your data"), six("{x},{y},{t}"))
    box = tab.page.get_by_role("button", name="Use these 6 points").bounding_box()
    for _ in range(2):
        tab.mouse.click(box["x"] + 8, box["y"] + 8)
        tab.page.wait_for_timeout(450)
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    assert tab.settle().scene.points.tolist() == SIX


def test_refused_text_leaves_the_scene_and_a_long_table_is_sampled(tab):
    paste(tab.open().press("Your data"), "x,y,label\n1,5,2,5,0\n3,5,4,5,1")
    expect_text(tab, "decimal commas")
    assert len(tab.traces()["class +1"]) == 15
    tab.page.get_by_role("tab", name="Upload").click()
    upload(tab, "x;y;kind\n" + "".join(f"{n},5;{n % 7};{'ab'[n % 3 > 0]}\n" for n in range(10_500)))
    assert (use(tab, 2000).t > 0).sum() == 667


def test_three_classes_load_as_three_and_reopen_from_our_own_csv(tab, tmp_path):
    upload(tab.open("many-classes?step=one-against-one").press("Your data"), TREES)
    scene = use(tab, 6)
    assert (scene.classes, scene.labels.tolist()) == (("ash", "elm", "oak"), [2, 1, 0] * 2)
    tab.share_link()
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="CSV", exact=True).click()
    tab.open("many-classes?data=blobs").press("Your data")
    assert use(upload(tab, download.value.path().read_bytes()), 6).to_json() == scene.to_json()


def test_on_other_pages_three_classes_are_a_question(tab):
    upload(tab.open().press("Your data"), TREES)
    expect_menus(tab, **{"Class +1": "", "Class −1": ""})
    tab.choose("Class +1", "elm").choose("Class −1", "oak").choose("Class +1", "oak")
    expect_menus(tab, **{"Class +1": "oak", "Class −1": "elm"})
    expect_text(
        tab.choose("Class −1", "All the rest"), "Class −1 has 4 rows, labelled “ash”, “elm”."
    )
    scene = use(tab, 6)
    assert (scene.t.tolist(), scene.classes) == ([1, -1, -1] * 2, ("oak", "ash", "elm"))


@pytest.mark.parametrize("scale", [1, 0.1])
def test_a_crowd_of_small_numbers_fills_the_view_and_its_names_stay_text(tab, scale):
    X = np.random.default_rng(0).uniform(-scale, scale, (60, 2))
    rows = [[*AWKWARD[1:3], "label"], *([*p, AWKWARD[1 + n % 2]] for n, p in enumerate(X.tolist()))]
    upload(tab.open().press("Your data"), workbook(rows))
    expect_text(tab, f"has 30 rows, labelled “{AWKWARD[1]}”")
    view = use(tab, 60).view
    assert view != HOME
    assert view[3] - view[2] < 2.5 * scale
