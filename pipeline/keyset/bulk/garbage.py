"""Keep Python's collector of cycles out of a command's way."""

import atexit
import gc

# Python's own is 700, at which it walks every module and word list again and again while they load.
_NEW_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def collect_rarely() -> None:
    """For a process of keyset's own. A library leaves its caller's collector alone."""
    gc.set_threshold(_NEW_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # the system takes the memory back, so the last collections need walk nothing
