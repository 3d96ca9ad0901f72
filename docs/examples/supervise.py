#!/usr/bin/env python3
"""Approves a list of safe commands in every pane, and leaves all else to a person."""

import json
import subprocess
import time
from collections import Counter
from typing import Any

SAFE = {"git status", "git diff", "go vet ./...", "go test ./..."}
# What Claude Code, OpenCode and Codex call a shell command. A file could have a safe command's name.
SHELL = {"Bash", "Shell command", "Would you like to run the following command?"}
# Any other argument, such as another shell, could change what a command does.
HARMLESS = {"description", "justification", "workdir", "timeout", "yield_time_ms", "max_output_tokens"}
HARMLESS |= {"sandbox_permissions", "prefix_rule"}  # why Codex asks, and what "always" would allow


def is_safe(dialog: dict[str, Any], project: str) -> bool:
    """Judges the call as the agent recorded it. The screen can hide some of a command, and all of where it runs."""
    if dialog["kind"] != "permission" or dialog.get("tool", dialog["title"]) not in SHELL:
        return False
    call = dialog.get("input", {})
    commands = [value for name, value in call.items() if name not in HARMLESS]
    is_listed = len(commands) == 1 and str(call.get("command", call.get("cmd"))) in SAFE
    return is_listed and dialog.get("directory") == project


sightings: Counter[str] = Counter()
while True:
    found = subprocess.check_output(["panesense", "wait", "--until", "dialog", "--timeout", "8760h", "--json"])
    for pane in json.loads(found)["sessions"]:
        dialog, dialog_id = pane["verdict"]["dialog"], pane["dialog_id"]
        sightings[dialog_id] += 1
        if is_safe(dialog, pane.get("pane", {}).get("directory", "")):
            # If another dialog has taken its place, this sends no key.
            subprocess.run(["panesense", "answer", pane["id"], dialog_id, "allow_once"], check=False)
        elif sightings[dialog_id] == 2:  # the record can be a moment behind the screen
            print(f"{pane['id']} needs a person: {dialog['subject'] or dialog['question']!r}", flush=True)
    time.sleep(0.5)  # a dialog that waits for a person matches again at once
