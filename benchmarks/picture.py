"""Make docs/briefing.png, the top of the briefing on the bundled sample. It needs Chromium on the PATH."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update "
    "--disable-sync --hide-scrollbars --force-device-scale-factor=1.5 --window-size=900,806"
).split()


def main() -> None:
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        sys.exit("Chromium is not on the PATH.")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    inputs = [f"--{name}={ROOT}/data/sample/{name}.csv" for name in ("posts", "searches")]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        keyset = [sys.executable, "-c", "from keyset.cli.app import main; main()"]
        subprocess.run([*keyset, "trends", *inputs, "--last=2024-03-16", "--jobs=1", f"--output={folder}"], check=True)
        files = f"--user-data-dir={folder}/profile", f"--screenshot={ROOT}/docs/briefing.png"
        page = Path(folder, "briefing.html").as_uri()
        subprocess.run([chromium, *FLAGS, *as_root, *files, page], check=True, capture_output=True)


if __name__ == "__main__":
    main()
