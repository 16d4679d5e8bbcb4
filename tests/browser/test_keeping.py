"""The learner's points survive, and can be taken away."""

import shutil

import numpy as np
import pytest
from playwright.sync_api import expect

from svm_core import read_points
from svm_ui.course import STEPS
from svm_ui.exercises import EXERCISES
from svm_ui.state import stored
from svm_ui.state.knobs import Knobs
from svm_ui.state.patches import OPENING, dataset_patch
from svm_ui.state.scene import Scene
from tests.browser.driver import BLOCK_LIVE_SOCKET
from tests.browser.proxy import two_replicas
from tests.server import Server
from tests.support import AWKWARD, ROOT


def test_points_survive_page_changes_reloads_and_the_back_button(tab):
    edited = (
        tab.open("?data=moons&n=40&kernel=gaussian&sigma=0.5&C=10").click((3, 2.5)).scene.to_json()
    )
    assert (len(edited["x"]), edited["sigma"], edited["C"]) == (41, 0.5, 10)
    for move in (
        lambda: tab.go_to("Primal vs dual"),
        tab.page.go_back,
        tab.page.reload,
        tab.page.go_forward,
        tab.page.reload,
    ):
        move()
        tab.page.wait_for_timeout(700)
        assert tab.settle().scene.to_json() == edited
        assert len(tab.traces()["class +1"]) == 21
    assert len(tab.press("Undo").scene.t) == 40


def test_a_damaged_link_says_so_and_costs_nothing(tab):
    tab.open().click((3, 2.5)).open("?scene=eNrtVslu")
    expect(tab.page.get_by_text("damaged or cut short")).to_be_visible()
    assert len(tab.scene.t) == 31


def on_screen(tab):
    """The stage's text, the pressed buttons, the plot and the chart."""
    script = "chart => JSON.stringify(chart.data)"
    chart = tab.canvas.locator(".chart").evaluate(script)
    pressed = tab.canvas.locator("[aria-pressed=true]").all_inner_texts()
    traces = {name: np.nan_to_num(path).tolist() for name, path in tab.traces().items()}
    return tab.canvas.locator(".stage").inner_text(), pressed, traces, chart


def test_a_share_link_gives_one_screen_in_a_fresh_tab_and_in_a_used_one(new_tab):
    first = new_tab().open("kernels?step=lift").press("Load: XOR").click((3, -2.5))
    first.canvas.get_by_role("slider", name="animation").fill("3")
    box = first.canvas.locator(".chart").bounding_box()
    with first.changing():
        first.mouse.move(box["x"] + 200, box["y"] + 200)
        first.mouse.down()
        first.mouse.move(box["x"] + 260, box["y"] + 210, steps=4)
        first.page.wait_for_timeout(300)
        first.mouse.up()
    assert "turn" in first.state["values"]
    link = first.share_link()
    used = (
        new_tab()
        .open("kernels?step=bumps&data=rings&notation=psi&hide=1")
        .press("Erase")
        .press("−1")
    )
    fresh = new_tab().open(link)
    assert "boundary" in fresh.traces()
    assert on_screen(fresh) == on_screen(used.open(link))
    assert (fresh.state, on_screen(fresh)[:3]) == (first.state, on_screen(first)[:3])
    assert fresh.open().scene.to_json() == OPENING

    link = first.open("margin?step=beat-the-solver").share_link()
    assert "boundary" not in used.open(link).press("Reveal the best line").open(link).traces()


def test_a_released_link_shows_its_own_data_and_leaves_the_playground_alone(tab):
    mine = tab.open().click((3, -2.5)).scene.to_json()
    tab.open((ROOT / "tests/stored/version-1.link").read_text().strip().removeprefix("/"))
    expect(tab.canvas).to_contain_text("How do we get it back?")
    assert (tab.scene.classes[2], len(tab.traces()["class +1"])) == ("Gentoo", 2)
    assert len(tab.press("Forces").scene.t) == 30
    assert len(tab.press("Loaded data").scene.t) == 4
    assert tab.go_to("Playground").scene.to_json() == mine


def seven_points(tab):
    tab.open().press("Clear")
    for k in range(7):
        tab.press("+1" if k % 2 else "−1").click((k - 3, 1 if k % 2 else -1))
    return tab.scene.to_json()


def test_no_lesson_writes_over_the_playgrounds_points(tab):
    mine = seven_points(tab)
    tab.go_to("4. Kernels").press("The lift").press("Load: XOR").press("RBF kernel")
    tab.page.get_by_role("slider", name="σ").focus()
    for _ in range(20):
        tab.keyboard.press("ArrowLeft")
    sigma = tab.settle().scene.kernel.sigma
    tab.page.reload()
    assert (tab.settle().scene.kernel.sigma, len(tab.scene.t)) == (sigma, 20)
    assert tab.press("Reset").scene.kernel.sigma == 0.7 > sigma
    assert tab.press("My points").scene.to_json() == mine
    assert len(tab.click((3.5, 2.5)).scene.t) == 8
    with tab.press("Data sets").changing():
        tab.page.get_by_text("Spirals").click()
    tab.keyboard.press("Escape")
    assert len(tab.press("My points").scene.t) == 8
    assert tab.go_to("Playground").scene.to_json() == mine

    assert len(tab.press("Zoom in").go_to("4. Kernels").scene.t) == 8
    moved = tab.go_to("Playground").press("Undo").drag((-3, -1), (-3, -2)).scene.to_json()
    assert tab.go_to("4. Kernels").scene.to_json() == moved
    assert len(tab.press("Undo").scene.t) == 8


def test_points_and_progress_outlive_the_tab(new_tab):
    first = new_tab()
    mine = seven_points(first)
    first.open("margin?notation=psi").press("Canonical scale").press("Go to the best line")
    solve_an_exercise(first, "mark-support-vectors")
    second = new_tab(beside=first)
    first.page.close()
    assert second.open().scene.to_json() == mine
    assert len(second.press("Undo").scene.t) == 6
    assert second.go_to("1. The margin").fact("Functional margin") == "1"
    expect(second.canvas.locator(".board .controls")).to_contain_text("ψ")
    expect(second.go_to("Exercises").page.get_by_text("1 of 15 solved")).to_be_visible()


def solve_an_exercise(tab, slug):
    exercise = EXERCISES[slug](4)
    tab.open(f"exercises?exercise={slug}&seed=4")
    for point in exercise.wanted():
        tab.click(exercise.start.X[point])
    expect(tab.press("Check").canvas).to_contain_text("The solver agrees")


def test_two_tabs_keep_their_own_points_and_pool_their_progress(new_tab):
    first = new_tab()
    mine = seven_points(first)
    second = new_tab(beside=first).open("?data=moons").click((3.5, 2.5))
    for tab, count in ((first, 7), (second, 101)):
        tab.page.reload()
        assert len(tab.settle().scene.t) == count
    solve_an_exercise(second, "at-the-cap")
    solve_an_exercise(first, "mark-support-vectors")
    third = new_tab(beside=first)
    first.page.close()
    second.page.close()
    expect(third.open("exercises").page.get_by_text("2 of 15 solved")).to_be_visible()
    assert len(third.open().scene.t) == 101
    third.press("Earlier scenes").page.get_by_role("button", name="7 points").click()
    assert third.settle().scene.to_json() == mine


def test_a_tab_that_only_zooms_does_not_push_anothers_work_aside(new_tab):
    first = new_tab().open("support-vectors?step=kkt")
    second = new_tab(beside=first).open("support-vectors?step=kkt")
    first.click((3, -2.5))
    second.press("Zoom in")
    assert len(new_tab(beside=first).open("support-vectors?step=kkt").scene.t) == 31


def test_points_loaded_in_one_step_appear_unasked_in_no_other(tab):
    tab.open("margin?data=three-points").open("kernels?step=lift&data=xor").open(
        "kernels?step=bumps&data=spirals"
    )
    assert tab.press("The lift").scene.to_json() == STEPS["kernels/lift"].example
    assert len(tab.go_to("1. The margin").press("Canonical scale").scene.t) == 3


def test_hand_placed_points_outlast_any_number_of_links(new_tab):
    first = new_tab()
    mine = seven_points(first)
    for seed in range(9):
        new_tab(beside=first).open(f"?data=blobs&seed={seed}").page.close()
    first.open("?data=xor").press("Earlier scenes").page.get_by_role(
        "button", name="7 points"
    ).click()
    assert first.settle().scene.to_json() == mine


def test_forgetting_empties_the_storage_and_every_tab(new_tab):
    first = new_tab()
    solve_an_exercise(first, "at-the-cap")
    seven_points(first)
    second = new_tab(beside=first).open()
    assert first.press("Forget everything").page.get_by_role("button", name="Yes").is_disabled()
    assert len(first.press("Cancel").scene.t) == 7
    with first.page.expect_navigation(), second.page.expect_navigation():
        first.press("Forget everything").page.get_by_role("button", name="Yes, forget").click()
    for tab in (first, second):
        assert tab.settle().scene.to_json() == OPENING
        assert "labels" not in tab.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    expect(second.open("exercises").page.get_by_text("0 of 15 solved")).to_be_visible()


def test_a_tab_that_was_open_during_the_upgrade_keeps_its_work(tab):
    scene = {key: value for key, value in OPENING.items() if key != "home"} | {"sigma": 0.5}
    state = {"scene": scene, "knobs": {"solved by-hand": True, "step": "bias"}}
    tab.open().page.evaluate("state => sessionStorage['svm-lab'] = JSON.stringify({state})", state)
    expect(tab.open("exercises").page.get_by_text("1 of 15 solved")).to_be_visible()
    assert tab.open().scene.to_json() == OPENING | {"sigma": 0.5}


def test_where_storage_is_refused_the_app_works_and_says_so(tab):
    tab.page.add_init_script("""const put = Storage.prototype.setItem;
        Storage.prototype.setItem = function (key, value) {
            if (key.startsWith("svm-lab")) throw new DOMException("", "QuotaExceededError");
            put.call(this, key, value);
        }""")
    assert len(tab.open().click((3, -2.5)).scene.t) == 31
    expect(tab.canvas).to_contain_text("storage is full or switched off")


def test_a_full_storage_gives_up_loaded_points_before_hand_placed_ones(new_tab):
    first = new_tab()
    first.open("margin?data=blobs&n=2000").open("duality").drag((2, -2), (3, -1))
    first.open().page.evaluate("""() => {
        for (let size = 1 << 22, k = 0; size; k++) {
            try { localStorage[`other ${k}`] = "x".repeat(size); } catch { size >>= 1; }
        }
    }""")
    second = new_tab(beside=first)
    first.click((3, -2.5))
    assert len(second.open().scene.t) == 31
    assert second.open("duality").scene.points[1, 0] == pytest.approx(3, abs=0.1)


def test_a_chart_is_exported_as_it_is_shown(tab, tmp_path):
    tab.open("duality").press("Why maximise?").share_link()
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="SVG", exact=True).click()
    download.value.save_as(tmp_path / "chart.svg")
    assert "the true minimum" in (tmp_path / "chart.svg").read_text(encoding="utf-8")


def test_exports_download_and_awkward_names_stay_text(new_tab, tmp_path):
    scene = Scene.from_json(
        dataset_patch("three-points") | {"axes": AWKWARD[1:3], "classes": AWKWARD[:2]}
    )
    tab = new_tab().open("?scene=" + stored.to_token(scene, Knobs()))
    expect(tab.canvas.locator(".xtitle")).to_have_text(AWKWARD[1])
    expect(tab.canvas.locator(".ytitle")).to_have_text(AWKWARD[2])
    expect(tab.canvas.locator(".classes")).to_contain_text(AWKWARD[1])
    tab.share_link()
    files = {}
    for name in ("PNG", "SVG", "HTML", "Scene file", "CSV", "Python script", "LaTeX"):
        with tab.page.expect_download() as download:
            tab.page.get_by_role("button", name=name, exact=True).click()
        files[name] = tmp_path / download.value.suggested_filename
        download.value.save_as(files[name])
        tab.page.wait_for_timeout(400)
    width, height = np.frombuffer(files["PNG"].read_bytes()[16:24], ">u4")
    assert width >= 3000 and height == 1992
    assert "support vectors" in files["SVG"].read_text(encoding="utf-8")
    assert "<a " not in files["SVG"].read_text(encoding="utf-8")
    np.testing.assert_array_equal(read_points(files["CSV"]).X, scene.points)
    assert r"\frac{2}{5}" in files["LaTeX"].read_text()

    other = new_tab().open().press("Your data")
    other.page.locator("input[type=file]").set_input_files(files["Scene file"])
    with other.changing():
        other.page.get_by_role("button", name="Use these 3 points").click()
    assert other.scene.to_json() == scene.to_json()
    other.page.goto(files["HTML"].as_uri())
    for word in AWKWARD[1].split():  # a long name is broken into lines
        expect(other.page.locator(".legend")).to_contain_text(word)


def test_after_a_restart_the_canvas_comes_back_with_its_points(new_tab):
    server = Server()
    with server:
        tab = new_tab(server.url).open("primal-vs-dual?data=blobs&n=20").click((3, 2.5))
    tab.mouse.click(*tab.pixel((3.5, 2)))
    expect(tab.canvas.locator(".scatterlayer")).to_be_hidden()
    with server:
        assert len(tab.settle().traces()["class +1"]) == 12
        expect(tab.page.get_by_text("22 variables")).to_be_visible(timeout=30_000)
        assert len(tab.click((3.5, 1)).scene.t) == 23


def test_where_the_live_socket_is_blocked_release_still_works(tab):
    tab.page.add_init_script(BLOCK_LIVE_SOCKET)
    tab.open("?data=overlap").click((3, 2.5)).drag((3, 2.5), (3, -2))
    np.testing.assert_allclose(tab.traces()["class +1"][-1], (3, -2), atol=0.02)
    assert "%" in tab.open("soft-margin?step=leave-one-out").fact("Leave-one-out error")


@pytest.mark.skipif(not shutil.which("nginx"), reason="no nginx")
def test_two_replicas_behind_the_sample_nginx_configuration(new_tab, tmp_path):
    with two_replicas(tmp_path) as (url, first, second):
        for name in "abcd":
            tab = new_tab(url)
            tab.context.add_cookies(
                [{"name": "svm_replica", "value": name, "url": url}] * (name != "a")
            )
            tab.open("margin").go_to("Playground")
            tab.drag(tab.traces()["support vectors"][0], (2, 0), release=False)
            tab.page.wait_for_selector("[data-state=moving]")
            tab.mouse.up()
            tab.press("Your data").page.locator("input[type=file]").set_input_files(
                {"name": "few.csv", "mimeType": "text/csv", "buffer": b"0,0,1\n1,2,0\n"}
            )
            expect(tab.page.get_by_role("button", name="Use these 2 points")).to_be_visible()
    assert {f"127.0.0.1:{each.port}" for each in (first, second)} <= set(
        (tmp_path / "used").read_text().split()
    )


def test_names_that_look_like_colours_or_javascript_stay_text(new_tab):
    scene = Scene.from_json(dataset_patch("blobs") | {"axes": ["constructor", "#ffffff"]})
    tab = new_tab(color_scheme="dark").open("?scene=" + stored.to_token(scene, Knobs()))
    expect(tab.canvas.locator(".xtitle")).to_have_text("constructor")
    expect(tab.canvas.locator(".ytitle")).to_have_text("#ffffff")
