"""Eleven problems that courses set, each done in the app as it is set."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.loading import paste, upload, use
from tests.support import SHARED, needs_public_data

DATA = SHARED / "data"
SEVEN = "−: (1, 0), (0, 1), (0, −1). +: (−1, 0), (0, 2), (0, −2), (−2, 0)."
NG_GRID = "0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30"


def posed(tab, text, count):
    use(paste(tab.open().press("Your data"), text), count)
    return tab.press("Hard").unfold()


def facts(tab, *labels):
    return [tab.fact(label).replace("\u00a0", " ") for label in labels]


def worked(tab):
    """The worked solution's LaTeX, with plain letters. All of it must have been typeset."""
    formulas = tab.tick("Worked solution").canvas.locator(".worked .maths")
    expect(formulas.locator(".katex")).to_have_count(formulas.count())
    latex = " ".join(formulas.evaluate_all("all => all.map((each) => each.dataset.latex)"))
    return re.sub(
        r"\{\\htmlData\{symbol=.\}\{(?:\\boldsymbol )?(.)\}\}|\\left|\\right|\\(?= )", r"\1", latex
    )


def in_feature_space(tab):
    script = "chart => chart.data.map(({name, x, y}) => [name, x, y])"
    drawn = tab.canvas.locator(".chart").evaluate(script)
    return {name: np.array([x, y], dtype=float).T for name, x, y in drawn}


def test_1_the_lines_equation_and_its_margin(tab):
    posed(tab, "+: (3, 4), (2, 2), (4, 4), (1, 4). −: (2, 1), (4, 3), (4, 1).", 7)
    assert facts(tab, "Weights", "Bias", "Boundary") == ["(−2, 2)", "1", "−2 x₁ + 2 x₂ + 1 = 0"]
    expect(tab.canvas.locator(".notices")).to_contain_text("Other multipliers are optimal too")
    assert r"=\frac{\sqrt{2}}{4}" in worked(tab)
    told = tab.enter("Test point", "(1/2, √4)").canvas.locator(".told")
    expect(told.nth(0)).to_contain_text("Its score is 4, so it is classed as +1.")
    tab.enter("Your w", "-1, 1").enter("Your b", "1/2")
    expect(told.nth(2)).to_contain_text("broken at points 2, 3, 5, 6. No point is misclassified.")
    assert len(tab.traces()["constraint broken"]) == 4


def test_2_a_typed_map_with_both_spaces_drawn(tab):
    posed(tab, SEVEN, 7).press("Type a map φ").enter("φ(x) =", "(x₂² − 2x₁ − 1, x₁² − 2x₂ + 1)")
    assert facts(tab, "Weights", "Bias") == ["(2, 0)", "−1"]
    lifted = in_feature_space(tab)
    assert lifted["−1"].tolist() == [[-3, 2], [0, -1], [0, 3]]
    np.testing.assert_allclose(lifted["boundary"][:, 0], 0.5)
    x1, x2 = tab.traces()["boundary"].T
    np.testing.assert_allclose(x2**2 - 2 * x1 - 1, 0.5, atol=0.01)


@pytest.mark.parametrize("is_typed", [False, True])
def test_3_counting_support_vectors(tab, is_typed):
    posed(tab, SEVEN, 7)
    if is_typed:
        tab.press("Type a kernel").enter("k(x, z) =", "(1 + x·z)²")
    else:
        tab.press("Polynomial").enter("Degree, exact value", "2")
    assert facts(tab, "Support vectors", "Bias") == ["5 of 7", "−5/3"]
    assert worked(tab).count(r"=\frac{38}{27}") == 2


def test_4_one_dimension_with_a_root(tab):
    posed(tab, "0, −\n√2, +", 2).press("Type a map φ").enter("φ(x) =", "1, √2·x, x²")
    assert facts(tab, "Weights", "Bias") == ["(0, 1/2, 1/2)", "−1"]
    assert r"\frac1{\|w\|}=\sqrt{2}" in worked(tab)
    assert "the boundary" in in_feature_space(tab)
    assert tab.click((-3, 2)).scene.points[-1, 1] == 0


def test_5_one_feature(tab):
    posed(tab, "+: (0, 0), (2, 2). −: (0, 2), (3, 0).", 4)
    tab.press("Type a map φ").enter("φ(x) =", "|x₁ − x₂|")
    assert facts(tab, "Weights", "Bias") == ["−1", "1"]
    np.testing.assert_allclose(in_feature_space(tab)["boundary"][:, 0], 1)


def test_6_through_the_origin(tab, new_tab):
    posed(tab, "(1, 1) is +, (1, 0) is −", 2).tick("No bias")
    assert facts(tab, "Weights", "Bias") == ["(−1, 2)", "fixed at 0"]
    assert "a=(2, 3)" in worked(tab)
    other = new_tab().open("primal-vs-dual" + tab.share_link())
    expect(other.canvas.locator("output")).to_have_text(["2.5", "2.5"])
    expect(other.canvas.locator(".notices")).to_contain_text("They agree")


def test_7_a_polynomial_with_no_constant(tab):
    tab.open("?data=xor-corners").unfold().enter("Constant, exact value", "0")
    assert tab.fact("Optimal value") == "1/4"
    assert "a=(" + ", ".join([r"\frac{1}{8}"] * 4) + ")" in worked(tab)


def test_8_class_weights(tab):
    posed(tab, "−: (0, 0), (1, 0), (2, 0), (4, 0)\n+: (3, 0)", 5).enter("Cost C, exact value", "1")
    assert facts(tab, "Weights", "Bias") == ["(0, 0)", "−1"]
    tab.enter("Weight of +1, exact value", "10")
    assert facts(tab, "Weights", "Bias", "Optimal value") == ["(1, 0)", "−2", "9/2"]


@needs_public_data
def test_9_digits_with_a_second_file_and_no_scaling(tab):
    upload(tab.open().press("Your data"), (DATA / "digits.train").read_bytes())
    tab.choose("Class +1", "1").choose("Class −1", "5")
    dialog = tab.page.get_by_role("dialog")
    dialog.get_by_text("Add a test set from a second file").click()
    dialog.locator("input[type=file]").last.set_input_files(DATA / "digits.test")
    expect(dialog).to_contain_text("The test set has 424 rows.")
    assert use(tab, 1561).scaling is None
    tab.press("Keep my numbers").press("Polynomial").enter("Degree, exact value", "2")
    tab.enter("Cost C, exact value", "0.001")
    wanted = ["76 of 1,561", "7", "7 of 424 (1.65%)"]
    assert facts(tab, "Support vectors", "Errors", "Test errors") == wanted
    assert len(tab.traces()["test point, wrong"]) == 7


@needs_public_data
def test_10_a_search_on_the_files_own_validation_set(tab):
    upload(tab.open().press("Your data"), (DATA / "ex6data3.mat").read_bytes())
    expect(tab.menu("Test set")).to_have_value("Xval, yval")
    assert len(use(tab, 211).test_t) == 200
    tab.press("Gaussian").unfold().tick("Search")
    tab.enter("Values of C", NG_GRID).enter("Values of σ", NG_GRID)
    assert tab.fact("Least error") == "7 of 200"
    tied = {"C = 1, σ = 0.1", "C = 1, σ = 0.3", "C = 3, σ = 0.1"}
    assert set(tab.fact("Found at").split("; ")) == tied
    assert tab.press("Load the best").fact("Test errors") == "7 of 200 (3.5%)"


@needs_public_data
def test_11_spam_with_all_its_features(tab):
    page = tab.open("real-data").page

    page.locator("input[type=file]").first.set_input_files(DATA / "spamTrain.mat")
    expect(page.get_by_text("There are 1,899 features.")).to_be_visible(timeout=60_000)
    page.locator("input[type=file]").last.set_input_files(DATA / "spamTest.mat")
    expect(page.get_by_text("The test set has 1,000 rows.")).to_be_visible(timeout=60_000)
    page.get_by_role("textbox", name="Values of C").fill("0.1")
    tab.keyboard.press("Enter")
    expect(page.get_by_text("This takes 1 fit.")).to_be_visible()
    page.get_by_test_id("stBaseButton-primary").click()
    expect(page.get_by_text("Training errors: 7 of 4,000")).to_be_visible(timeout=90_000)
    expect(page.get_by_text("Test errors: 11 of 1,000")).to_be_visible()
    heaviest = page.get_by_role("table").filter(has_text="Favours +1").locator("td:nth-child(2)")
    expect(heaviest.nth(2)).to_have_text("1398")
    assert heaviest.all_inner_texts()[:2] == ["1191", "298"]


def test_your_own_file_and_its_results_outlive_another_page_and_another_notation(tab):
    random = np.random.default_rng(0)
    rows = [
        f"{a:.3f},{b:.3f},{c:.3f},{'yes' if a > b else 'no'}"
        for a, b, c in random.normal(size=(80, 3))
    ]
    content = "\n".join(["www.a.b,![x](/y),c,label", *rows]).encode()
    page = tab.open("real-data").page
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.get_by_text("20 of these rows are locked away")).to_be_visible()
    page.get_by_test_id("stBaseButton-primary").click()
    expect(page.get_by_role("table").locator("code").first).to_have_text("www.a.b")
    expect(page.get_by_role("table").locator("a, img")).to_have_count(0)
    page.get_by_test_id("stRadio").get_by_text("Gaussian").click()
    expect(page.get_by_text("This takes 60 fits")).to_be_visible()
    page.get_by_test_id("stBaseButton-primary").click()
    expect(page.get_by_text("With C =")).to_contain_text("σ =")
    result = page.get_by_text("Test errors:").first.inner_text()

    tab.press("Notation").page.get_by_text("w, yᵢ, αᵢ, γ", exact=True).click()
    expect(page.get_by_text("With C =")).to_contain_text("γ =")
    tab.keyboard.press("Escape")
    tab.go_to("Primal vs dual").go_to("8. Real data")
    expect(page.get_by_text("Test errors:").first).to_have_text(result)
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.get_by_text("Test errors:")).to_have_count(0)
