"""Starts an installed `boardside sim`, and fetches every file of the page from it."""

import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

STATIC = Path(__file__).parents[2] / "firmware/web/static"

command = [sys.argv[1], "sim", "--no-browser", "--port", "0"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
    try:
        address = child.stdout.readline().split()[-1]
        for file in STATIC.iterdir():
            with build_opener(ProxyHandler({})).open(f"{address}static/{file.name}") as answer:
                assert answer.read(), file.name
    finally:
        child.terminate()
assert child.returncode == 0
