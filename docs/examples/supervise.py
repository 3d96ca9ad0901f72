#!/usr/bin/env python3
"""Approves a list of safe commands in every pane, and leaves all else to a person."""

import json
import subprocess
import time

SAFE = {"git status", "git diff", "go vet ./...", "go test ./..."}
# What Claude Code, OpenCode and Codex call a shell command. A file could have a safe command's name.
SHELL = {"Bash", "Shell command", "Would you like to run the following command?"}

judged: set[str] = set()
while True:
    found = subprocess.check_output(["panesense", "wait", "--until", "dialog", "--timeout", "8760h", "--json"])
    for pane in json.loads(found)["sessions"]:
        dialog, dialog_id = pane["verdict"]["dialog"], pane["dialog_id"]
        is_shell = dialog["kind"] == "permission" and dialog.get("tool", dialog["title"]) in SHELL
        if is_shell and dialog["subject"] in SAFE and not dialog["subject_truncated"]:
            # If another dialog has taken its place, this sends no key.
            subprocess.run(["panesense", "answer", pane["id"], dialog_id, "allow_once"], check=False)
        elif dialog_id not in judged:
            print(f"{pane['id']} needs a person: {dialog['subject'] or dialog['question']!r}", flush=True)
        judged.add(dialog_id)
    time.sleep(0.5)  # a dialog that waits for a person matches again at once
