#!/usr/bin/env python3
"""Asks the agent in a tmux pane, and prints its whole reply.

ask.py %3 'run the tests'
"""

import json
import os
import sys
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

URL = os.environ.get("PANESENSE_URL", "http://127.0.0.1:7263")
HEADERS = {"Authorization": f"Bearer {os.environ.get('PANESENSE_TOKEN', '')}", "Content-Type": "application/json"}


def ask(pane: str, prompt: str) -> str:
    url = f"{URL}/sessions/tmux:{pane.removeprefix('%')}/ask?wait=10m"
    try:
        with urlopen(Request(url, json.dumps({"prompt": prompt}).encode(), HEADERS)) as reply:
            turn = json.load(reply)
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["detail"])
    except URLError as failure:
        sys.exit(f"cannot reach {URL}: {failure.reason}")
    if turn["wait"] != "matched" or turn["result"] != "success":
        sys.exit(f"no answer: wait {turn['wait']}, result {turn['result']}")
    if turn.get("continues"):
        sys.exit("no answer: the agent goes on by itself; look at its pane")
    if turn["response_truncated"]:
        sys.exit("no answer: some of the reply is missing")
    if turn.get("joined_prompts"):
        sys.exit("no answer: the reply may be to someone else's prompt")
    if turn.get("response_source") == "screen":
        sys.exit("no answer: the reply was read off the screen")
    return str(turn.get("response", ""))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: ask.py PANE PROMPT")
    print(ask(sys.argv[1], sys.argv[2]))
