"""The real `moonwarden` process, on a folder of its own."""

import asyncio
import os
import socket
import sys
from pathlib import Path

MOONWARDEN = Path(sys.executable).with_name("moonwarden")
# Where the installer compiled nothing, each start would compile the libraries again.
BYTECODE = Path(__file__).parents[2] / ".pytest_cache" / "bytecode"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class BotProcess:
    """Settings are given without their prefix: `BotProcess(folder, qq_token="t")`."""

    def __init__(self, folder, command=(MOONWARDEN,), **settings):
        self.folder, self.command = Path(folder), command
        self.log_file = self.folder / "bot.log"
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("MOONWARDEN_")}
        self.env |= {f"MOONWARDEN_{name.upper()}": str(value) for name, value in settings.items()}
        self.env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(BYTECODE)}
        self.process = None

    @property
    def log(self):
        return self.log_file.read_text(encoding="utf-8")

    async def spawn(self, *arguments):
        with self.log_file.open("ab") as log:
            return await asyncio.create_subprocess_exec(
                *self.command, *arguments, cwd=self.folder, env=self.env, stdout=log, stderr=log
            )

    async def start(self):
        self.process = await self.spawn()

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()

    async def stop(self):
        self.process.terminate()
        return await self.process.wait()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *exc):
        await self.kill()
