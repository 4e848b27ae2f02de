import csv
import hashlib
import json
import os
import subprocess
import sys
import threading
from datetime import date, timedelta

import pytest
from distributed import Client

from flows.weekly import trends_weekly
from keyset.cli.app import main
from keyset.errors import KeysetError
from keyset.trends.archive import read_archive


def archived(folder):
    return [str(record.week.start) for record in read_archive(folder / "archive/trends")]


def change_params(project, **sections):
    path = project / "params.yaml"
    path.write_text(json.dumps(json.loads(path.read_text()) | sections))


def test_three_deployments_are_served_and_only_the_weekly_one_is_scheduled(served):
    schedules = {each["name"]: len(each["schedules"]) for each in served.listed("deployments")}
    assert schedules == {"trends-weekly": 1, "trends-snapshot": 0, "benchmarks": 0}


def test_the_deployment_scores_the_weeks_that_had_ended_at_its_scheduled_time(served, tmp_path):
    command = [sys.executable, "-m", "prefect", "deployment", "run", "trends-weekly/trends-weekly"]
    watched = ["--start-at", "2024-03-25 06:00 UTC", "--watch", "--watch-interval", "1", "--watch-timeout", "300"]
    subprocess.run([*command, *watched], cwd=served.folder, env=served.environment, check=True)
    assert archived(served.folder) == ["2024-03-03", "2024-03-10", "2024-03-17"]
    assert "| 2024-03-24 | not scored: unfinished |" in served.artifact("trends-weekly")
    assert "<h1>Week of 24 March 2024, so far</h1>" in (served.folder / "archive/trends/briefing.html").read_text()
    assert "| `tfidf` | 3 |" in served.artifact("trends-weekly")

    inputs = [f"--{name}={served.folder}/inputs/{name}.csv" for name in ("posts", "searches")]
    with pytest.raises(SystemExit):
        main(["trends", *inputs, "--method=tfidf", "--jobs=1", f"--output={tmp_path}"])
    deployed = (served.folder / "archive/trends/weekly.csv").read_text().splitlines()
    assert len(deployed) == 7
    assert set(deployed) < set((tmp_path / "weekly.csv").read_text().splitlines())


def test_runs_add_to_the_archive_and_it_outlives_the_inputs(project, served):
    trends_weekly(week="2024-03-13", jobs=1)
    assert archived(project) == ["2024-03-10"]
    trends_weekly(first="2024-03-09", last="2024-03-17", jobs=1)
    assert served.artifact("trends-weekly").startswith("## Gaps: Week of 2024-03-17\n\n**Searched for, and no post")
    assert "Weeks scored: 2. Reused: 1." in served.artifact("trends-weekly")

    lines = (project / "inputs/posts.csv").read_text().splitlines()
    (project / "recent.csv").write_text("\n".join(line for line in lines if line >= "2024-03-24"))
    trends_weekly(posts="recent.csv", jobs=1)
    assert len(archived(project)) == 4
    assert "Scored: 4 weeks" in (project / "archive/trends/report.md").read_text()

    with pytest.raises(KeysetError, match="The inputs hold weeks from 2024-03-03 to 2024-03-24"):
        trends_weekly(week="2020-01-01")


def test_a_fresh_clone_fetches_its_default_pair(project):
    names = ("posts.csv", "searches.csv")
    sources = {name: {"sha256": hashlib.sha256((project / "inputs" / name).read_bytes()).hexdigest()} for name in names}
    change_params(
        project,
        fetch={"mirror": "inputs", "sources": sources},
        trends_split={"posts": ["data/raw/posts.csv"], "searches": ["data/raw/searches.csv"], "last": "2024-03-03"},
    )
    trends_weekly(jobs=1)
    assert archived(project) == ["2024-03-03"]


@pytest.fixture
def cluster(project, served):
    dask = [sys.executable, "-m", "dask"]
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    common += ["--scheduler-file", str(project / "scheduler.json")]
    # The workers start elsewhere, as they would on another machine.
    (elsewhere := project / "elsewhere").mkdir()
    commands = [["scheduler", "--port", "0"], *[["worker", "--nthreads", "1", "--no-nanny"]] * 2]
    processes = [subprocess.Popen([*dask, *each, *common], cwd=elsewhere, env=served.environment) for each in commands]
    try:
        with Client(scheduler_file=str(project / "scheduler.json"), set_as_default=False, timeout=300) as client:
            client.wait_for_workers(2, timeout=300)
            yield client, {process.pid: process for process in processes[1:]}
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_dask_gives_the_local_result_when_a_busy_worker_is_killed(project, cluster, wait_for):
    client, workers = cluster
    weeks = [date(2024, 3, 3) + timedelta(weeks=number) for number in range(2)]
    with (project / "inputs/posts.csv").open("a", newline="") as file:
        csv.writer(file).writerows(
            (week, "A", f"Ferry strike {n} closes the port") for week in weeks for n in range(200)
        )
    split = {"posts": ["inputs/posts.csv"], "searches": ["inputs/searches.csv"], "shard_posts": 40}
    change_params(project, trends_split=split)
    pids = client.run(os.getpid)
    killed = []

    def kill_a_busy_worker():
        wait_for(lambda: list(project.glob("on-dask/counts/*/shards/*.parquet")))
        busy = [address for address, tasks in client.processing().items() if tasks]
        workers[pids[busy[0]]].kill()
        killed.append(busy[0])

    killer = threading.Thread(target=kill_a_busy_worker, daemon=True)
    killer.start()
    trends_weekly(scheduler=client.scheduler.address, archive="on-dask")
    assert killed
    assert set(client.nthreads()) == set(pids) - set(killed)

    trends_weekly(archive="local", jobs=1)
    assert len(read_archive(project / "local")) == 4
    assert read_archive(project / "on-dask") == read_archive(project / "local")
    assert (project / "on-dask/report.md").read_bytes() == (project / "local/report.md").read_bytes()
