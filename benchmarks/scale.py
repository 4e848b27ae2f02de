"""Measure how the time and memory of `keyset extract`, `topics` and `trends` grow, and write reports/scale.md."""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import psutil
from wordfreq import top_n_list

from keyset import Extractor
from keyset.bulk.workers import all_cores
from keyset.cli.machine import describe_machine
from keyset.render import markdown
from keyset.storage import write_text

FIRST_SUNDAY = datetime(2022, 1, 2)
COMMANDS = ("extract", "topics", "trends")
WEEKS = 52
QUERIES_A_WEEK = 25
# N is a name that may never recur, T one of the week's topics, and W a word drawn by its rank in English.
SENTENCES = (
    "N says the W W will change T after a W in N.",
    "Why T matters for W, W and the W of W W.",
    "T: N warns of W W as N backs a new W.",
    "The W W near N has closed, and T is to blame.",
    "Five W from the W on T, with N.",
    "N and N meet over W W while T grows.",
)
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_bytes: int


class Newsroom:
    """Seeded text whose vocabulary keeps growing, as real news's does, so that no cache can hold it all."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.words = [word for word in top_n_list("en", 50_000)[200:] if word.isascii() and word.isalpha()]
        self.by_rank = list(accumulate(1 / (rank + 50) for rank in range(len(self.words))))
        self.topics = [[self.name() for _ in range(QUERIES_A_WEEK)] for _ in range(WEEKS)]

    def name(self) -> str:
        return " ".join("".join(self.random.choices(SYLLABLES, k=length)).title() for length in (2, 3))

    def sentence(self, week: int) -> str:
        pattern = self.random.choice(SENTENCES)
        words = iter(self.random.choices(self.words, cum_weights=self.by_rank, k=pattern.count("W")))
        fillers = {"W": words.__next__, "N": self.name, "T": lambda: self.random.choice(self.topics[week])}
        slots = ((token[0], token[1:]) if token.rstrip(".,:") in fillers else ("", token) for token in pattern.split())
        return " ".join((fillers[slot]() if slot else "") + rest for slot, rest in slots)

    def write_posts(self, path: Path, posts: int) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["id", "date", "outlet", "text"])
            for number in range(posts):
                week = self.random.randrange(WEEKS)
                when = FIRST_SUNDAY + timedelta(weeks=week, seconds=self.random.randrange(7 * 86_400))
                text = " ".join(self.sentence(week) for _ in range(self.random.randint(1, 3)))
                writer.writerow([number, when, f"Outlet {self.random.randrange(40)}", text])

    def write_searches(self, path: Path) -> None:
        rows = (
            f"{(FIRST_SUNDAY + timedelta(weeks=week)).date()},{topic},{100 - 3 * rank}\n"
            for week, topics in enumerate(self.topics)
            for rank, topic in enumerate(topics)
        )
        path.write_text("week,query,weight\n" + "".join(rows), encoding="utf-8")

    def document(self, characters: int) -> str:
        sentences, length = [], 0
        while length < characters:
            sentences.append(self.sentence(0) + self.random.choice([" ", " ", " ", "\n\n"]))
            length += len(sentences[-1])
        return "".join(sentences)[:characters]


def children_cpu_seconds() -> float:
    """Of the processes that have ended, and of those that they waited for."""
    times = os.times()
    return times.children_user + times.children_system


def measure(*arguments: object) -> Cost:
    """Memory is the sum of every process's resident set, which counts shared libraries once for each."""
    command = [sys.executable, "-c", "from keyset.cli.app import main; main()", *map(str, arguments)]
    started, cpu_before, peak = time.perf_counter(), children_cpu_seconds(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
            time.sleep(0.1)
    if process.returncode:
        sys.exit(f"keyset {arguments[0]} failed with status {process.returncode}.")
    return Cost(time.perf_counter() - started, children_cpu_seconds() - cpu_before, peak)


def command_costs(posts: int, commands: Sequence[str], method: str, jobs: int) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table, searches, phrases = folder / "posts.csv", folder / "searches.csv", folder / "phrases.jsonl"
        newsroom = Newsroom(seed=0)
        newsroom.write_posts(table, posts)
        newsroom.write_searches(searches)
        arguments = {
            "extract": (table, "--output", phrases),
            "topics": (table, "--by", "date", "--output", folder / "topics"),
            "trends": ("--posts", table, "--searches", searches, "--output", folder / "trends"),
        }
        costs = {each: measure(each, *arguments[each], "--method", method, "--jobs", jobs) for each in commands}
        if "extract" in costs:
            with phrases.open("rb") as lines:
                if (written := sum(1 for _ in lines)) != posts:
                    sys.exit(f"keyset extract wrote {written:,} lines for {posts:,} posts.")
    return costs


def document_seconds(method: str, characters: int) -> list[float]:
    """The best of three unseen documents at each length, with the model loaded, so that start-up hides nothing."""
    extractor, newsroom = Extractor(method), Newsroom(seed=1)
    extractor.extract([newsroom.document(characters)])

    def seconds(text: str) -> float:
        started = time.perf_counter()
        extractor.extract([text])
        return time.perf_counter() - started

    return [min(seconds(newsroom.document(length)) for _ in range(3)) for length in (characters, 10 * characters)]


def command_table(costs: dict[str, dict[int, Cost]]) -> str:
    rows = []
    for command, by_size in costs.items():
        for size, cost in by_size.items():
            seconds = [f"{cost.seconds:,.1f}", f"{cost.cpu_seconds:,.1f}"]
            figures = [f"{size / cost.seconds:,.0f}", f"{cost.peak_bytes / 1e6:,.0f}"]
            growth = [f"{now / before:.2f}" for now, before in zip(cost, by_size[min(by_size)], strict=True)]
            rows.append([f"`keyset {command}`", f"{size:,}", *seconds, *figures, *growth])
    header = ["Command", "Posts", "Seconds", "CPU seconds", "Posts a second", "Peak MB"]
    return markdown.table([*header, "Time growth", "CPU growth", "Memory growth"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", "--sizes", type=int, nargs="+", default=[100_000, 1_000_000], help="sizes to run")
    parser.add_argument("--commands", nargs="+", choices=COMMANDS, default=COMMANDS)
    parser.add_argument("--most-for-topics", type=int, default=100_000, help="`topics` skips any larger size")
    parser.add_argument("--method", default="fast", help="the method of every command")
    parser.add_argument("--jobs", type=int, default=all_cores())
    parser.add_argument("--characters", type=int, default=20_000, help="the length of the shorter document")
    parser.add_argument("--document-methods", nargs="*", default=["fast", "keyset"])
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[1] / "reports" / "scale.md")
    given = parser.parse_args()

    sizes = sorted(given.posts)
    lengths = {method: document_seconds(method, given.characters) for method in given.document_methods}
    costs: dict[str, dict[int, Cost]] = {command: {} for command in given.commands}
    for size in sizes:
        commands = [each for each in given.commands if each != "topics" or size <= given.most_for_topics]
        for command, cost in command_costs(size, commands, given.method, given.jobs).items():
            costs[command][size] = cost
    report = markdown.document(
        "# Scale",
        f"Written by `python benchmarks/scale.py` on {markdown.escape(describe_machine())}.",
        "## Many posts",
        f"Generated posts of one to three sentences over {WEEKS} weeks, with invented names and words drawn by rank "
        f"from English, through `--method {given.method} --jobs {given.jobs}`. `keyset trends` also counts "
        "its two reference rows, as it does by default, and `keyset topics` groups by date. "
        "Each figure is from one run. CPU seconds are those of the command and all its workers. Memory is "
        "the resident size of the command and its workers together, sampled ten times a second. Growth is against "
        f"{sizes[0]:,} posts. For ten times the posts, the aim is at most 12 in time, and 1.5 in memory under 2 GB. "
        "For the topics of 100,000 posts, it is 300 seconds.",
        command_table(costs),
        "## One long document",
        "Seconds with the model loaded, the best of three generated documents. The aim is growth of at most 12.",
        markdown.table(
            ["Method", f"{given.characters:,} characters", f"{10 * given.characters:,} characters", "Growth"],
            [
                [f"`{name}`", f"{short:.3f}", f"{long:.3f}", f"{long / short:.1f}"]
                for name, (short, long) in lengths.items()
            ],
        ),
    )
    write_text(given.output, report)
    print(report)


if __name__ == "__main__":
    main()
