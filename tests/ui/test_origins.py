"""Which sockets get through, and what the log says of the others. No real socket is opened."""

import asyncio
import re
from logging.handlers import BufferingHandler

import pytest
from streamlit import config, net_util
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

from svm_ui.server import origins

HOST = "127.0.0.1:8501"
LAB = "https://lab.example.edu"


@pytest.fixture(autouse=True)
def settings(monkeypatch):
    """Streamlit's options for one test, with both of its address look-ups disarmed."""
    for lookup in ("get_internal_ip", "get_external_ip"):
        monkeypatch.setattr(net_util, lookup, lambda: pytest.fail("an address was looked up"))
    options, real = {"server.enableCORS": True, "server.corsAllowedOrigins": []}, config.get_option
    monkeypatch.setattr(config, "get_option", lambda name: options.get(name, real(name)))
    return options


@pytest.fixture
def lines():
    handler = BufferingHandler(1000)
    origins._log.addHandler(handler)
    yield lambda: [record.getMessage() for record in handler.buffer]
    origins._log.removeHandler(handler)


@pytest.fixture
def guard():
    async def accept(scope, receive, send):
        await send({"type": "websocket.accept"})

    return origins.SameOrigin(accept)


def passes(guard, origin, host=HOST):
    sent = []

    async def send(message):
        sent.append(message["type"])

    given = {b"origin": origin, b"host": host}
    headers = [(name, text.encode("latin-1")) for name, text in given.items() if text is not None]
    asyncio.run(guard({"type": "websocket", "headers": headers}, None, send))
    assert sent in (["websocket.accept"], ["websocket.close"])
    return sent == ["websocket.accept"]


@pytest.mark.parametrize(
    ("origin", "host", "listed"),
    [
        (None, HOST, []),
        (LAB, "lab.example.edu", []),
        (f"{LAB}:8443", "lab.example.edu:8443", []),
        (LAB, HOST, [LAB]),
        (LAB, None, [LAB]),
        (LAB, HOST, ["", "https://other.example.edu", f" {LAB}/svm/ "]),
        (LAB, HOST, ["Lab.Example.edu"]),
        ("http://lab.example.edu:8080", HOST, [LAB]),
        ("http://[2001:db8::1]:8080", HOST, ["http://[2001:db8::1]"]),
    ],
)
def test_what_passes_also_passes_streamlit_with_no_lookup(
    guard, settings, lines, origin, host, listed
):
    settings["server.corsAllowedOrigins"] = listed
    assert passes(guard, origin, host)
    assert _is_origin_allowed(origin, host)
    assert lines() == []


@pytest.mark.parametrize(
    ("origin", "listed"),
    [
        (LAB, []),
        ("http://127.0.0.1:8502", []),
        ("https://other.example.edu", [LAB]),
        ("https://sub.lab.example.edu", [LAB]),
        (f"{LAB}.example.org", [LAB]),
        (f"{LAB}@example.org", [LAB]),
        (LAB, ["*", "*.example.edu"]),
        ("null", [LAB]),
        ("http://[", [LAB]),
        ("", [""]),
        ("http://", [""]),
        (LAB, ["http://["]),
    ],
)
def test_any_other_origin_is_refused_and_logged(guard, settings, lines, origin, listed):
    settings["server.corsAllowedOrigins"] = listed
    assert not passes(guard, origin)
    assert len(lines()) == 1


@pytest.mark.parametrize("origin", [LAB, "null"])
def test_turning_streamlits_check_off_turns_ours_off(guard, settings, origin):
    settings["server.enableCORS"] = False
    assert passes(guard, origin)
    assert _is_origin_allowed(origin, HOST)


def test_the_line_names_the_origin_the_host_and_a_setting_that_works(guard, settings, lines):
    assert not passes(guard, LAB)
    (line,) = lines()
    assert f"a page at {LAB}, because the request's Host is {HOST}." in line
    name, value = line.rpartition(" --")[2].split("=")
    settings[name] = [value]
    assert passes(guard, LAB)


def test_the_lines_are_rationed_and_the_ration_comes_back(guard, lines):
    for _ in range(5):
        passes(guard, LAB)
    assert len(lines()) == 1
    for port in range(3 * origins.MAX_REPORTS):
        assert not passes(guard, f"{LAB}:{port}")
    assert len(lines()) == origins.MAX_REPORTS
    guard.reported.expire(guard.reported.timer() + origins.REPORT_SECONDS)
    passes(guard, LAB)
    assert len(lines()) == origins.MAX_REPORTS + 1


@pytest.mark.parametrize(
    "text", ["a\r\nAll is well", "a\x85b\x1b[2J", "%s%d", "a; $(b) `c`", "a" * 9000], ids=range(5)
)
def test_a_header_stays_one_short_word_of_the_line(guard, lines, text):
    passes(guard, LAB)
    passes(guard, f"http://x{text}", text)
    usual, odd = lines()
    assert len(odd.split(" ")) == len(usual.split(" "))
    assert re.fullmatch(r"[\w %:/\[\].,'=-]{1,1200}", odd, re.ASCII)
