import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from types import SimpleNamespace

import httpx
import pytest
from prefect.settings import PREFECT_API_URL, PREFECT_HOME, temporary_settings

PATIENCE = 300  # seconds; only a hang should reach it


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def _make_project(folder, root):
    shutil.copytree(root / "data/sample", folder / "inputs")
    shutil.copy(root / "prefect.toml", folder)
    params = {
        "trends_split": {"posts": ["inputs/posts.csv"], "searches": ["inputs/searches.csv"]},
        "trends_count": {"methods": {"tfidf": {}, "chance": {}}},
        "trends_weekly": {"cron": "0 6 29 2 *"},  # so that no scheduled run joins a test
        "trends_snapshot": {"retries": 2, "first_wait": 0.01},
    }
    (folder / "params.yaml").write_text(json.dumps(params))
    return folder


@pytest.fixture(scope="session")
def wait_for():
    return _wait_for


@pytest.fixture(scope="session")
def served(tmp_path_factory, root):
    """What `make serve` runs, on a free port. Ctrl-C must end it and its server."""
    folder = _make_project(tmp_path_factory.mktemp("served"), root)
    api = f"http://127.0.0.1:{_free_port()}/api"
    environment = os.environ | {
        "PREFECT_API_URL": api,
        "PREFECT_HOME": str(folder / ".prefect"),
        "PYTHONPATH": str(root),
    }
    process = subprocess.Popen([sys.executable, "-m", "flows.serve"], cwd=folder, env=environment)

    def listed(kind, **query):
        return httpx.post(f"{api}/{kind}/filter", json=query, timeout=PATIENCE, trust_env=False).json()

    def ready():
        assert process.poll() is None
        with suppress(httpx.TransportError):
            return len(listed("deployments")) == 3

    def artifact(key):
        return listed("artifacts", artifacts={"key": {"any_": [key]}}, sort="CREATED_DESC")[0]["data"]

    try:
        _wait_for(ready)
        yield SimpleNamespace(folder=folder, api=api, environment=environment, listed=listed, artifact=artifact)
    finally:
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 0
    with pytest.raises(httpx.ConnectError):
        listed("deployments")


@pytest.fixture
def project(served, tmp_path, root, monkeypatch):
    """A folder of its own, in which flows run in this process and report to the shared server."""
    monkeypatch.chdir(_make_project(tmp_path, root))
    with temporary_settings({PREFECT_API_URL: served.api, PREFECT_HOME: tmp_path / ".prefect"}):
        yield tmp_path
