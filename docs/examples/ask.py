#!/usr/bin/env python3
"""Sends a prompt to Claude Code in a tmux pane, and prints that turn's answer.

ask.py %3 'run the tests'
"""

import json
import os
import subprocess
import sys
import time
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

URL = os.environ.get("PANESENSE_URL", "http://localhost:7263")
HEADERS = {"Authorization": f"Bearer {os.environ.get('PANESENSE_TOKEN', '')}"}


def call(path: str, body: dict[str, str] | None = None) -> dict[str, Any]:
    """GET, or POST if there is a body."""
    data = None if body is None else json.dumps(body).encode()
    try:
        with urlopen(Request(URL + path, data, HEADERS)) as reply:
            return dict(json.load(reply))
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["detail"])
    except URLError as failure:
        sys.exit(f"cannot reach {URL}: {failure.reason}")


def submit(pane: str, prompt: str, buffer: str) -> None:
    """A paste keeps line ends from submitting early, and the pause keeps Enter out of the paste."""
    subprocess.run(["tmux", "load-buffer", "-b", buffer, "-"], input=prompt.encode(), check=True)
    subprocess.run(["tmux", "paste-buffer", "-b", buffer, "-d", "-p", "-t", pane], check=True)
    time.sleep(0.3)
    subprocess.run(["tmux", "send-keys", "-t", pane, "Enter"], check=True)


def ask(pane: str, prompt: str) -> str:
    """Never type unless the turn is armed."""
    turns = f"/sessions/tmux:{pane.removeprefix('%')}/turns"
    armed = call(f"{turns}?wait=60s", {"prompt": prompt})
    submit(pane, prompt, armed["id"])
    turn = call(f"{turns}/{armed['id']}?wait=10m")
    if turn["result"] != "success":
        sys.exit(f"no answer: wait {turn['wait']}, result {turn['result']}")
    return str(turn["response"])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: ask.py PANE PROMPT")
    print(ask(sys.argv[1], sys.argv[2]))
