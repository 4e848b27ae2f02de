"""Save Google's trending feed."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from prefect import flow, get_run_logger, task
from prefect.cache_policies import NO_CACHE
from prefect.states import State
from prefect.tasks import exponential_backoff

from keyset.trends.snapshot import FeedUnavailable, SnapshotSettings, save_snapshot
from stages import params


@flow(name="trends-snapshot")
def trends_snapshot(country: str | None = None, url: str | None = None, folder: str | None = None) -> Path:
    """Save the searches that are trending now. Each parameter replaces its setting in params.yaml.

    Args:
        country: A code such as GB.
        url: The feed's address.
        folder: Where each country's folder of snapshots lies.
    """
    given = {name: value for name, value in {"country": country, "url": url, "folder": folder}.items() if value}
    stored = params.section("trends_snapshot", SnapshotSettings)
    settings = SnapshotSettings.parse(stored.model_dump() | given, where="The snapshot's parameters")
    waits = exponential_backoff(settings.first_wait)
    path = save.with_options(retries=settings.retries, retry_delay_seconds=waits)(settings)
    get_run_logger().info("Saved %s", path)
    return path


def _may_pass(_task: Any, _run: Any, state: State) -> bool:
    return isinstance(state.result(raise_on_failure=False), FeedUnavailable)


@task(cache_policy=NO_CACHE, retry_condition_fn=_may_pass, retry_jitter_factor=0.2)
def save(settings: SnapshotSettings) -> Path:
    return save_snapshot(settings, datetime.now(UTC))
