"""Start a Prefect server on loopback, and serve the three deployments until Ctrl-C."""

import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

import httpx
from prefect import Flow, serve
from prefect.deployments.runner import RunnerDeployment
from prefect.schedules import Cron
from prefect.settings import get_current_settings
from prefect.types.entrypoint import EntrypointType

from flows.benchmarks import benchmarks
from flows.snapshot import trends_snapshot
from flows.weekly import trends_weekly
from keyset.errors import KeysetError
from keyset.trends.settings import Sources
from keyset.trends.snapshot import SnapshotSettings
from stages import params
from stages.run import run
from stages.trends.request import WeeklySettings

_STARTING_SECONDS = 300
_STOPPING_SECONDS = 30


def deployments() -> list[RunnerDeployment]:
    weekly = params.section("trends_weekly", WeeklySettings)
    snapshot = params.section("trends_snapshot", SnapshotSettings)
    zone = params.section("trends_split", Sources).calendar.zone.key
    plans: list[tuple[Flow, dict[str, Any]]] = [
        (trends_weekly, {"schedule": Cron(weekly.cron, timezone=zone)}),
        (trends_snapshot, {"schedule": Cron(snapshot.cron) if snapshot.country else None}),
        (benchmarks, {"concurrency_limit": 1}),  # DVC refuses a second run at once
    ]
    return [
        RunnerDeployment.from_flow(flow, flow.name, entrypoint_type=EntrypointType.MODULE_PATH, **options)
        for flow, options in plans
    ]


@contextmanager
def server(api: str) -> Iterator[None]:
    address = urlsplit(api)
    if address.hostname not in ("127.0.0.1", "localhost") or not address.port:
        raise KeysetError(f"Prefect's API is set to {api!r}. Set PREFECT_API_URL to http://127.0.0.1:PORT/api.")
    try:
        socket.create_server(("127.0.0.1", address.port)).close()
    except OSError:
        raise KeysetError(
            f"Port {address.port} is in use. Stop what holds it, or set PREFECT_API_URL to http://127.0.0.1:PORT/api."
        ) from None
    command = [sys.executable, "-m", "prefect", "server", "start", "--host", "127.0.0.1", "--port", str(address.port)]
    # In a process group of its own, Ctrl-C reaches it only after the runner has reported its last states.
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, process_group=0)
    try:
        _wait_until_healthy(api, process)
        yield
    finally:
        process.terminate()
        try:
            process.wait(_STOPPING_SECONDS)
        except (subprocess.TimeoutExpired, KeyboardInterrupt):
            process.kill()


def _wait_until_healthy(api: str, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + _STARTING_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if httpx.get(f"{api}/health", trust_env=False).is_success:
                return
        time.sleep(0.25)
    raise KeysetError("The Prefect server did not start. Its messages are above.")


def main() -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    served = deployments()
    with suppress(KeyboardInterrupt), server(get_current_settings().api.url or ""):
        serve(*served)


if __name__ == "__main__":
    run(main)
