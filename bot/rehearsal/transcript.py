"""Prints a rehearsal as a transcript, or as JSON lines."""

import json
from textwrap import indent

from moonwarden.bot.rehearsal.script import read_script
from moonwarden.bot.rehearsal.stage import rehearse


async def print_rehearsals(files: list[str], as_json: bool) -> None:
    scripts = [read_script(name) for name in files]
    shown = None
    async for step, report in rehearse(scripts):
        if as_json:
            print(json.dumps(report, ensure_ascii=False))
            continue
        if len(files) > 1 and shown != report["file"]:
            print(f"\n===== {(shown := report['file'])} =====")
        print(f"\n> {step.source}")
        for order in report.get("advice", ()):
            print("  [advice]", order["skill"], *order["targets"], order["word"])
        for message in report["messages"]:
            to = message["to"]
            print(f"  [{f'P{to:02}' if isinstance(to, int) else to}]\n{indent(message['text'], '    ')}")
