"""Settings for a long-lived process with many threads: the server, and each of its workers."""

import ctypes
import gc
import platform
import sys
import threading
import time
from functools import cache

SWITCH_SECONDS = 0.001  # how long one thread may keep the interpreter from another
TRIM_SECONDS = 5


@cache
def settle_in() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()  # the libraries' objects never die, and looking through them would drop frames
    if platform.libc_ver()[0] == "glibc":
        threading.Thread(target=_keep_trimming, name="trim", daemon=True).start()


def _keep_trimming() -> None:
    """glibc keeps the memory that a heavy scene has freed, unless it is told to give it back."""
    trim = ctypes.CDLL(None).malloc_trim
    while True:
        time.sleep(TRIM_SECONDS)
        trim(0)
