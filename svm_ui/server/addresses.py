"""The address at which other machines can reach this server."""

import ipaddress
import socket
from urllib.parse import urlsplit

import psutil
from streamlit import config
from streamlit.web.server.server_util import get_url


def local_addresses() -> list[str]:
    """This machine's addresses on its networks, from its own interfaces, likeliest first."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda address: address.startswith("172."))  # often a container's


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def for_others(home: str) -> str | None:
    """`home` is the app's address in one browser, which may be on the server's own machine.

    None if, as far as can be told, no other machine can reach the app.
    """
    parts = urlsplit(home)
    if not is_loopback(parts.hostname or "") and parts.hostname != "0.0.0.0":
        return home
    if is_loopback(config.get_option("server.address") or ""):
        return None
    named = config.get_option("browser.serverAddress")
    if not (hosts := local_addresses() if is_loopback(named) else [named]):
        return None
    return parts._replace(netloc=hosts[0] + f":{parts.port}" * bool(parts.port)).geturl()


def own_url() -> str:
    """Where this server is to be opened."""
    named = config.get_option("browser.serverAddress")
    bound = config.get_option("server.address")
    is_exact = named == "localhost" and bound and bound not in ("0.0.0.0", "::")
    return get_url(bound if is_exact else named)
