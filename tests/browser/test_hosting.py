"""The set-ups of docs/hosting.md, from its own lines, behind a real nginx on loopback."""

import http.client
import re
import shutil
import ssl
import subprocess
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.driver import CANVAS
from tests.browser.proxy import nginx, sample_site
from tests.server import Server, free_port
from tests.support import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("nginx"), reason="no nginx")

GUIDE = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
NAME = "lab.example.edu"


def blocks(language):
    return re.findall(f"(?s)```{language}\n(.*?)```", GUIDE)


def swapped(text, *pairs):
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text


def rewriting_host(port, replica):
    return swapped(sample_site(port, replica.port), ("$http_host", f"127.0.0.1:{replica.port}"))


def framing(url):
    page = f'<iframe src="{url}" width="1300" height="720"></iframe>'
    return f"location = /framed {{ default_type text/html; return 200 '{page}'; }}"


def drag_and_upload(page, app):
    """`app` is the page or its iframe. The picture must move before the button is released."""
    app.locator(f"{CANVAS}[data-state=settled]").wait_for()
    graph = app.locator(f"{CANVAS} .graph")
    x, y = graph.evaluate(
        """({data, _fullLayout: {xaxis, yaxis}}) => {
            const {x, y} = data.find(({name}) => name === "support vectors");
            return [xaxis._offset + xaxis.l2p(x[0]), yaxis._offset + yaxis.l2p(y[0])];
        }"""
    )
    box, before = graph.bounding_box(), app.locator(CANVAS).get_attribute("data-frame")
    page.mouse.move(box["x"] + x, box["y"] + y)
    page.mouse.down()
    page.mouse.move(box["x"] + x + 15, box["y"] + y + 15, steps=8)
    app.locator(f"{CANVAS}[data-state=moving]:not([data-frame='{before}'])").wait_for()
    page.mouse.up()
    app.locator(f"{CANVAS}[data-state=settled]").wait_for()
    app.get_by_role("button", name="Your data", exact=True).click()
    app.locator("input[type=file]").set_input_files(
        {"name": "few.csv", "mimeType": "text/csv", "buffer": b"0,0,1\n1,2,0\n"}
    )
    app.get_by_role("button", name="Use these 2 points").wait_for()


def test_a_rewritten_host_is_refused_and_the_terminal_says_so_once(new_tab, tmp_path):
    port = free_port()
    with Server(base="svm") as replica, nginx(rewriting_host(port, replica), tmp_path):
        tab = new_tab(f"http://127.0.0.1:{port}/svm/")
        for _ in range(3):
            with tab.page.expect_console_message(lambda said: re.search("stream.*403", said.text)):
                tab.page.goto(tab.url)
        expect(tab.canvas).to_have_count(0)
        tab.page.close()
    (line,) = replica.output().partition(replica.url.rstrip("/"))[2].strip().splitlines()
    assert line.endswith(
        swapped(
            blocks("text")[0].strip(),
            ("127.0.0.1:8501", f"127.0.0.1:{replica.port}"),
            (f"https://{NAME}", f"http://127.0.0.1:{port}"),
        )
    )


@pytest.mark.parametrize("setting", ["corsAllowedOrigins", "enableCORS"])
def test_a_rewritten_host_works_with_either_setting(new_tab, tmp_path, setting):
    port = free_port()
    (flag,) = re.findall(rf"\| `(--server\.{setting}=.*?)`", GUIDE)
    flag = flag.replace(f"https://{NAME}", f"http://127.0.0.1:{port}")
    with Server(flag, base="svm") as replica, nginx(rewriting_host(port, replica), tmp_path):
        page = new_tab(f"http://127.0.0.1:{port}/svm/").open().page
        drag_and_upload(page, page)
        page.close()
    assert "Refused" not in replica.output()


def test_in_a_frame_under_a_prefix_that_the_app_is_not_told(new_tab, tmp_path):
    """An imitation of Community Cloud's layout."""
    port = free_port()
    with Server(f"--server.corsAllowedOrigins=http://127.0.0.1:{port}") as replica:
        site = swapped(
            rewriting_host(port, replica),
            ("location /svm/", framing("/~/+/") + "location /~/+/"),
            ("http://svm_lab;", "http://svm_lab/;"),
        )
        with nginx(site, tmp_path):
            page = new_tab().page
            page.goto(f"http://127.0.0.1:{port}/framed")
            drag_and_upload(page, page.frame_locator("iframe"))
            page.close()


class Hosted:
    """The guide's site, changed only in its addresses and the certificate's folder."""

    def __init__(self, folder, *replicas):
        self.secure, self.plain, self.other = free_port(), free_port(), free_port()
        self.origin, self.certificate = f"https://127.0.0.1:{self.secure}", folder / "fullchain.pem"
        request = "req -x509 -newkey rsa:2048 -nodes -days 1 -keyout privkey.pem -out fullchain.pem"
        names = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run(["openssl", *request.split(), *names], cwd=folder, check=True, timeout=60)
        listening, redirecting = blocks("nginx")
        sample = sample_site(8080, *(each.port for each in replicas))
        self.site = swapped(
            swapped(sample, ("listen 127.0.0.1:8080;", listening)) + redirecting,
            ("listen 443", f"listen 127.0.0.1:{self.secure}"),
            ("listen 80;", f"listen 127.0.0.1:{self.plain};"),
            (f"/etc/letsencrypt/live/{NAME}", str(folder)),
            (f"https://{NAME}", self.origin),
            (NAME, "127.0.0.1"),
        )
        self.site += f"""server {{
            listen 127.0.0.1:{self.other} ssl;
            ssl_certificate {self.certificate};
            ssl_certificate_key {folder}/privkey.pem;
            {framing(f"{self.origin}/svm/?only=plot")}
        }}"""

    def get(self, path, secure=True):
        if secure:
            trust = ssl.create_default_context(cafile=self.certificate)
            link = http.client.HTTPSConnection("127.0.0.1", self.secure, timeout=15, context=trust)
        else:
            link = http.client.HTTPConnection("127.0.0.1", self.plain, timeout=15)
        with closing(link):
            link.request("GET", path)
            response = link.getresponse()
            return response.status, response.getheader("Location")


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("no openssl")
    folder = tmp_path_factory.mktemp("hosted")
    (flags,) = re.findall("ExecStart=.* --server.port %i (.*)", blocks("ini")[0])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(re.search(r"STREAMLIT_\w+", GUIDE)[0], "shared by both replicas")
        with (
            Server(*flags.split(), base="svm") as first,
            Server(*flags.split(), base="svm") as second,
        ):
            served = Hosted(folder, first, second)
            with nginx(served.site, folder):
                yield served
    assert not re.search("Traceback|Refused", first.output() + second.output())


def test_over_https_a_drag_is_live_and_a_file_uploads(hosted, new_tab):
    tab = new_tab(f"http://127.0.0.1:{hosted.plain}/", ignore_https_errors=True)
    sockets = set()
    tab.page.on("websocket", lambda socket: sockets.add(socket.url))
    drag_and_upload(tab.open().page, tab.page)
    assert sockets == {
        f"wss://127.0.0.1:{hosted.secure}/svm/{path}" for path in ("_stcore/stream", "lab/live")
    }
    secure = {each["name"]: each["secure"] for each in tab.context.cookies()}
    assert secure["_streamlit_xsrf"]


def test_redirects_end_at_https_and_the_metrics_are_hidden(hosted):
    link = "/svm/margin?step=a"
    assert hosted.get(link, secure=False) == (301, hosted.origin + link)
    assert hosted.get("/") == (302, hosted.origin + "/svm/")
    assert hosted.get("/svm") == (301, hosted.origin + "/svm/")
    assert hosted.get("/svm/_stcore/health") == (200, None)
    assert hosted.get("/svm/_stcore/metrics") == (404, None)


def test_an_https_page_of_another_origin_can_embed_it(hosted, new_tab):
    page = new_tab(ignore_https_errors=True).page
    page.goto(f"https://127.0.0.1:{hosted.other}/framed")
    page.frame_locator("iframe").locator(f"{CANVAS}[data-state=settled]").wait_for()
