"""Run the DVC pipeline. DVC decides which stages are stale."""

import re
import subprocess
import sys
from collections import deque
from pathlib import Path

from prefect import flow, get_run_logger, task
from prefect.artifacts import create_markdown_artifact
from prefect.cache_policies import NO_CACHE

from keyset.errors import KeysetError

RESULTS = Path("reports/results.md")


@flow(name="benchmarks")
def benchmarks(groups: list[str] | None = None) -> None:
    """Reproduce the pipeline, one task for each group of stages, and publish the results table.

    Args:
        groups: The first words of the stages to run, such as ingest. By default, all of them.
    """
    found = stage_groups(stage_names())
    if unknown := [group for group in groups or [] if group not in found]:
        raise KeysetError(f"No stage begins with {', '.join(unknown)}. Choose from: {', '.join(found)}.")
    # One after another, since DVC locks the repository. It runs first whatever a group depends on.
    for group in groups or found:
        reproduce.with_options(name=group)(found[group])
    if RESULTS.exists() or not groups:
        create_markdown_artifact(RESULTS.read_text(encoding="utf-8"), key="benchmarks")


def stage_groups(names: list[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(re.split("[-_@]", name)[0], []).append(name)
    return groups


@task(cache_policy=NO_CACHE)
def reproduce(stages: list[str]) -> None:
    command = [sys.executable, "-m", "dvc", "repro", *stages]
    tail: deque[str] = deque(maxlen=10)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        for line in filter(None, map(str.rstrip, process.stdout or ())):
            get_run_logger().info("%s", line)
            tail.append(line)
    if process.returncode:
        raise KeysetError("\n".join(["dvc repro failed:", *tail]))


def stage_names() -> list[str]:
    done = subprocess.run([sys.executable, "-m", "dvc", "stage", "list", "--name-only"], capture_output=True, text=True)
    if done.returncode:
        raise KeysetError(f"dvc stage list failed: {done.stderr.strip()}")
    # The name before `@` runs all of a stage's items, and an item may be a path with spaces.
    return list(dict.fromkeys(line.partition("@")[0] for line in done.stdout.splitlines()))
