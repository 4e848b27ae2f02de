import os
import signal
from pathlib import Path

import pytest

os.environ.update(DO_NOT_TRACK="1", DVC_NO_ANALYTICS="1", PREFECT_SERVER_ANALYTICS_ENABLED="false")

# A shell's background job ignores SIGINT, and the programs that tests stop with Ctrl-C would inherit that.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is absent")
    return folder


def pytest_collection_modifyitems(items):
    """The demo takes minutes, so it starts first and the other tests run beside it."""
    items.sort(key=lambda item: item.path.name != "test_demo.py")
