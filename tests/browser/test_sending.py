"""Copying on plain HTTP, and the plot in another site's page."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.driver import CANVAS, INSECURE_HOST, PHONE


def pasted(tab):
    tab.page.evaluate(
        "document.body.append(Object.assign(document.createElement('textarea'), {id: 'pad'}))"
    )
    tab.page.locator("#pad").last.focus()
    tab.keyboard.press("ControlOrMeta+v")
    return tab.page.locator("#pad").last.input_value()


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_every_copy_button_is_visible_and_works_on_an_insecure_origin(new_tab, server, screen):
    tab = new_tab(server.url.replace("127.0.0.1", INSECURE_HOST), **screen)
    for path, what, begins in (
        ("?data=xor", "the link", f"{tab.url}?scene="),
        ("?data=xor", "the embed snippet", "<iframe"),
        ("exercises?exercise=by-hand", "the link", f"{tab.url}exercises?exercise=by-hand"),
        ("real-data?step=recap", "the code", "from sklearn"),
        ("solver", "the code", "def smo"),
    ):
        tab.open(path)
        assert not tab.page.evaluate("isSecureContext")
        if path.startswith("?"):
            tab.press("Share")
        copy = tab.page.get_by_role("button", name=f"Copy {what}")
        (copy.tap if screen else copy.click)()
        expect(copy).to_have_text("Copied")
        assert begins in pasted(tab)[:200]
    if not screen:  # Streamlit's own button, on the solver's source
        tab.page.evaluate("navigator.clipboard.writeText('something else')")
        tab.page.get_by_test_id("stCode").hover()
        tab.page.get_by_role("button", name="Copy to clipboard").click()
        assert pasted(tab).startswith("def smo")


@contextmanager
def another_site(folder, html):
    (folder / "index.html").write_text(html, encoding="utf-8")
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever).start()
        try:
            yield site.server_port
        finally:
            site.shutdown()


def snippet_of(tab, path):
    return (
        tab.open(path)
        .press("Share")
        .page.get_by_role("region", name="the embed snippet")
        .inner_text()
    )


@pytest.mark.parametrize("host", [INSECURE_HOST, "127.0.0.1"], ids=["another site", "same site"])
def test_embedded_plots_fill_their_frames_are_live_and_keep_to_themselves(tab, tmp_path, host):
    snippets = [snippet_of(tab, path) for path in ("?data=three-points", "margin?step=score")]
    own = tab.open("?data=moons").scene.to_json()
    with another_site(tmp_path, "".join(snippets)) as port:
        tab.page.goto(f"http://{host}:{port}/")
        for k in range(2):
            frame = tab.page.frame_locator(f"iframe >> nth={k}")
            frame.locator(f"{CANVAS}[data-state=settled]").wait_for()
            outer, plot = (
                each.bounding_box()
                for each in (tab.page.locator("iframe").nth(k), frame.locator(".plot"))
            )
            assert (outer["width"], outer["height"]) == (760, 520)
            assert plot["width"] > 0.83 * 760 and plot["height"] > 0.92 * 520
            assert plot["y"] + plot["height"] <= outer["y"] + 520
            expect(frame.get_by_role("button", name="Undo")).to_be_disabled()

        canvas = tab.page.frame_locator("iframe >> nth=0").locator(CANVAS)
        canvas.locator(".plot").click(position={"x": 600, "y": 40})
        expect(canvas.locator("#svm-summary")).to_contain_text("Plot of 4 points")
        link = canvas.get_by_role("link", name="Open in SVM Lab").get_attribute("href")
        assert link.startswith(f"{tab.url}?scene=")
        tab.page.reload()
        expect(canvas.locator("#svm-summary")).to_contain_text("Plot of 3 points", timeout=15_000)
    assert tab.open().scene.to_json() == own


def test_a_bad_link_in_a_frame_shows_its_error_and_not_another_scene(new_tab):
    tab = new_tab(width=760, height=520).open("?only=plot&scene=cut")
    expect(tab.page.get_by_text("damaged or cut short")).to_be_in_viewport()
    assert not tab.canvas.evaluate("root => root.matches('.presenting')")
