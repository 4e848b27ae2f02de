"""Time `keyset extract` on one short file against YAKE's own command, and write reports/startup.md."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from keyset.cli.machine import describe_machine
from keyset.render import markdown
from keyset.storage import write_text

RUNS = 9
TEXT = "Solar panels are getting cheaper. Grid operators expect battery storage to smooth the evening peak in demand."


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run([str(Path(sys.executable).parent / command[0]), *command[1:]], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    commands = ["yake -i", "keyset extract", "keyset extract --method fast"]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "short.txt"
        file.write_text(TEXT, encoding="utf-8")
        rounds = [[seconds([*command.split(), str(file)]) for command in commands] for _ in range(RUNS + 1)]
    medians = [median(column) for column in zip(*rounds[1:], strict=True)]  # the first round fills the caches
    rows = [
        [f"`{command} FILE`", f"{taken:.2f}", f"{taken / medians[0]:.1f}"]
        for command, taken in zip(commands, medians, strict=True)
    ]
    page = markdown.document(
        "# Start-up",
        f"Wall time for one short file with the model cached, the median of {RUNS} runs on {describe_machine()}.",
        markdown.table(["Command", "Seconds", "Times YAKE's"], rows),
    )
    write_text(Path("reports/startup.md"), page)
    print(page)


if __name__ == "__main__":
    main()
