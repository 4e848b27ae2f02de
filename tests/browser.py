"""Open a page in Chromium, and report what a reader would see."""

import html
import json
import os
import re
import shutil
import subprocess
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

# The page sits in a frame, since a window cannot be as narrow as a phone.
_FRAME = """<iframe src="/page" width="%d" height="800" onload="
  const page = this.contentDocument, all = selector => [...page.querySelectorAll(selector)], typed = %s;
  if (typed) {
    page.querySelector('input').value = typed;
    page.querySelector('input').dispatchEvent(new Event('input'));
  }
  const facts = {
    headings: all('h1, h2').map(each => each.innerText),
    links: all('a').map(each => [each.textContent, each.href]),
    rows: all('tbody tr').filter(row => row.offsetHeight).map(row => row.querySelector('.name').innerText),
    loaded: all('[src], link, object').map(each => each.outerHTML),
  };
  all('details').forEach(each => each.open = true);
  facts.text = page.body.innerText;
  facts.overflows = page.documentElement.scrollWidth > page.documentElement.clientWidth;
  document.querySelector('pre').textContent = JSON.stringify(facts);
"></iframe>"""
_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --no-proxy-server"
).split()


def browse(path, width, typed=""):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    frame = "<!doctype html><pre></pre>" + _FRAME % (width, html.escape(json.dumps(typed)))

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(path.read_bytes() if self.path == "/page" else frame.encode())

        def log_message(self, *_):
            pass

    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        command = [chromium, *_FLAGS, *as_root, f"--user-data-dir={profile}", "--dump-dom", address]
        try:
            dumped = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=120).stdout
        finally:
            server.shutdown()
    return SimpleNamespace(**json.loads(html.unescape(re.search("<pre>(.*?)</pre>", dumped, re.DOTALL)[1])))
