"""A real nginx on loopback, in front of our servers."""

import re
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

from tests.server import Server, free_port
from tests.support import ROOT


def sample_site(port, *replica_ports):
    """docs/nginx.conf, listening at this port of loopback, over these replicas."""
    site = (ROOT / "docs/nginx.conf").read_text(encoding="utf-8")
    replicas = "".join(f"    server 127.0.0.1:{each};\n" for each in replica_ports)
    site = re.sub(r"(?: +server 127\.0\.0\.1:\d+;\n)+", replicas, site)
    return site.replace("listen 8080", f"listen 127.0.0.1:{port}")


@contextmanager
def nginx(site, folder):
    """Serves the site's text until the block ends. The file `used`, in the folder, gets the
    address of the replica that answered each request."""
    addresses = re.findall(r"(?m)^\s*listen\s+([^\s;]+)", site)
    assert addresses and all(each.startswith("127.0.0.1:") for each in addresses), addresses
    temporary = "".join(
        f"{kind}_temp_path {folder};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    log = f"log_format used $upstream_addr; access_log {folder}/used used;"
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ {temporary} {log}\n{site}\n}}",
        encoding="utf-8",
    )
    process = subprocess.Popen(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"])
    try:
        for address in addresses:
            _wait_until_listening(process, int(address.rpartition(":")[2]))
        yield
    finally:
        process.kill()
        process.wait()


@contextmanager
def two_replicas(folder):
    """Gives the sample site's address, and the two servers behind it."""
    port = free_port()
    with (
        Server(base="svm") as first,
        Server(base="svm") as second,
        nginx(sample_site(port, first.port, second.port), folder),
    ):
        yield f"http://127.0.0.1:{port}/svm/", first, second


def _wait_until_listening(process, port):
    for _ in range(200):
        assert process.poll() is None, "nginx stopped, and gave its reason on stderr"
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
            return
        time.sleep(0.05)
    raise TimeoutError(f"nginx is not listening at {port}")
