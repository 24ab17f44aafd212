#!/usr/bin/env python3
"""Plays one match of number baseball against the server's easy bot: bot.py ADDRESS [FLAG ...]"""

import itertools
import json
import subprocess
import sys


def fits(secret, guess):
    strikes = sum(a == b for a, b in zip(secret, guess["digits"]))
    balls = len(set(secret) & set(guess["digits"])) - strikes
    return (strikes, balls) == (guess["strikes"], guess["balls"])


command = ["bullpen", "text", "--json", *sys.argv[1:]]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as client:
    print("/bot easy baseball", file=client.stdin, flush=True)
    answered = None
    for line in map(json.loads, client.stdout):
        room = line.get("room")
        if "text" in line:
            print(line["text"])
        elif room and room["result"]:
            client.stdin.close()
        elif room and room["phase"] == "playing" and room["seat"] in room["waiting_for"]:
            # A snapshot comes every second, but a turn has one stage.
            if room["stage"] != answered:
                answered = room["stage"]
                secrets = map("".join, itertools.permutations("123456789", 3))
                guess = next(s for s in secrets if all(fits(s, g) for g in room["view"]["guesses"]))
                print(guess, file=client.stdin, flush=True)
sys.exit(client.returncode)
