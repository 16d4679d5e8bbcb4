"""Our routes, on a loopback server that holds nothing else."""

import asyncio
import gzip
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import orjson
import psutil
import pytest
from starlette.websockets import WebSocket
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from svm_ui.drawing.payload import dumps
from svm_ui.server import assets, command, live
from svm_ui.state.patches import dataset_patch
from tests.server import DIRECT

HUGE = dataset_patch("moons", 10_000, 0.3) | {"sigma": 0.1, "hard": False, "C": 1000}


def opened(host, origin=None):
    return connect(
        f"ws://{host}/under/a/path/lab/live",
        origin=origin or f"http://{host}",
        proxy=None,
        max_size=None,
    )


def request(number=1, **changes):
    message = {"id": number, "view": "playground/playground", "pace": "settled", "knobs": {}}
    return dumps(message | {"scene": dataset_patch("blobs")} | changes)


def reply(socket):
    while (message := orjson.loads(socket.recv(timeout=30)))["id"] == 0:
        pass
    return message


@pytest.mark.slow
@pytest.mark.parametrize("origin", ["http://127.0.0.1:1", "null", "http://["])
def test_other_origins_are_refused(host, origin):
    with pytest.raises(InvalidStatus, match="403"):
        opened(host, origin)


def test_a_malformed_request_gets_a_reason_and_the_socket_lives_on(host):
    too_many = {"x": [0] * 10_001, "y": [], "labels": []}
    with opened(host) as socket:
        for text in ("{", "[]", request(view="absent"), request(pace=3), request(knobs=1)):
            socket.send(text)
            assert reply(socket)["error"] == "The request is malformed."
        socket.send(request(scene=too_many))
        assert "at most 10,000 points" in reply(socket)["error"]
        socket.send(request())
        assert reply(socket)["picture"]["facts"][2] == ["Support vectors", "3 of 30"]


@pytest.mark.parametrize(
    "message", [b"binary", " " * (live.MAX_MESSAGE + 1)], ids=["binary", "huge"]
)
def test_an_unfit_message_closes_the_socket(host, message):
    with opened(host) as socket, pytest.raises(ConnectionClosedError, match=r"100[39]"):
        socket.send(message)
        reply(socket)


def test_a_huge_scene_holds_up_nobody_and_yields_to_its_owners_next_request(host):
    with opened(host) as slow, opened(host) as other:
        slow.send(request(1, scene=HUGE))
        time.sleep(0.2)
        other.send(request(7))
        assert reply(other)["id"] == 7
        slow.send(request(2))
        assert reply(slow)["id"] == 2


@pytest.mark.slow
def test_idle_work_is_dropped_for_its_owners_next_request(host):
    with opened(host) as socket:
        socket.send(request(2, pace="idle", scene=HUGE | {"C": 999}))
        time.sleep(0.2)
        socket.send(request(3))
        assert reply(socket)["id"] == 3
        socket.send(request(4, pace="idle"))
        last = reply(socket)
    assert last["id"] == 4
    assert dict(last["picture"]["facts"])["Primal = dual"].startswith("yes")


@pytest.mark.slow
def test_a_long_solve_tells_of_its_progress(host):
    with opened(host) as socket:
        socket.send(request(1, scene=HUGE | {"C": 998}))
        notes = [orjson.loads(socket.recv(timeout=30)) for _ in range(3)][1:]
    assert [note["id"] for note in notes] == [0, 0]
    assert notes[0]["share"] < notes[1]["share"] < 1
    assert re.fullmatch(r"Solving… \d s of at most 10", notes[1]["doing"])


def workers():
    return [each for each in psutil.Process().children() if "worker" in each.cmdline()[-1]]


def work_done():
    return sum(sum(each.cpu_times()[:2]) for each in workers())


@pytest.mark.slow
def test_thirty_who_ask_the_same_cost_little_more_than_one(host):
    def cost(count, seed):
        scene = dataset_patch("moons", 3000, 0.3, seed) | {"sigma": 0.1, "hard": False, "C": 10}
        with ExitStack() as stack:
            sockets = [stack.enter_context(opened(host)) for _ in range(count)]
            before = work_done()
            for socket in sockets:
                socket.send(request(scene=scene))
            pictures = [reply(socket)["picture"] for socket in sockets]
        assert all(each["facts"] == pictures[0]["facts"] for each in pictures)
        assert "Support vectors" in dict(pictures[0]["facts"])
        return work_done() - before

    assert cost(30, 2) < 12 * cost(1, 1)


@pytest.mark.slow
def test_a_worker_that_dies_is_replaced_and_its_work_passes_on(host):
    scene = dataset_patch("moons", 3000, 0.3, 9) | {"sigma": 0.1, "hard": False, "C": 10}
    with opened(host) as socket:
        socket.send(request(1, scene=scene))
        time.sleep(0.2)
        for worker in (killed := workers()):
            worker.kill()
        assert "lost this picture" in reply(socket)["error"]
        while any(worker.is_running() for worker in killed):
            time.sleep(0.05)
        socket.send(request(2, scene=scene))
        assert "Support vectors" in dict(reply(socket)["picture"]["facts"])


def test_with_no_worker_the_socket_is_refused_so_that_the_page_draws(monkeypatch):
    monkeypatch.setattr("sys.executable", "no such program")
    sent = []

    async def send(message):
        sent.append(message)

    socket = WebSocket({"type": "websocket"}, None, send)
    with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop
        thread.submit(asyncio.run, live.Live().serve(socket)).result()
    assert [message["code"] for message in sent] == [live.TRY_LATER]


def test_streamlits_own_scripts_are_sent_compressed(host):
    name = max(assets.BUNDLES, key=lambda name: "js/index." in name)
    DIRECT.addheaders = [("Accept-Encoding", "gzip")]
    with DIRECT.open(f"http://{host}/under/a/path/{name}") as response:
        assert gzip.decompress(response.read()) == assets.BUNDLES[name].read_bytes()


def test_a_flood_ends_with_the_newest_picture(host):
    with opened(host) as socket:
        for number in range(200):
            socket.send(
                request(number, scene=dataset_patch("moons", 300, 0.3, number) | {"hard": False})
            )
        answered = [reply(socket)["id"]]
        while answered[-1] != 199:
            answered.append(reply(socket)["id"])
    assert answered == sorted(set(answered))


def test_only_listed_assets_are_served(host):
    DIRECT.addheaders = [("Accept-Encoding", "gzip")]
    with DIRECT.open(f"http://{host}/lab/assets/any/plotly.js") as response:
        assert "immutable" in response.headers["Cache-Control"]
        assert b"plotly.js" in gzip.decompress(response.read())[:100]
    with pytest.raises(OSError, match="404"):
        DIRECT.open(f"http://{host}/lab/assets/any/component.py")


@pytest.mark.parametrize("classroom", [False, True])
def test_only_the_classroom_flag_opens_the_network(monkeypatch, classroom):
    passed = []
    monkeypatch.setattr(command.cli, "main", lambda arguments, **_: passed.extend(arguments))
    monkeypatch.setattr(command, "local_addresses", lambda: ["192.0.2.7"])
    monkeypatch.setattr(
        "sys.argv", ["svm-lab", *["--classroom"] * classroom, "--server.port", "8600"]
    )
    command.main()
    opening = ["--server.address=0.0.0.0", "--browser.serverAddress=192.0.2.7"]
    assert passed == ["run", str(command.app_file()), *opening * classroom, "--server.port", "8600"]
