"""`moonwarden init`: a few questions, and a .env."""

import secrets
import unicodedata
from typing import Final

import typer
from dotenv import set_key

from moonwarden.adapters.text import Renderer, catalogue
from moonwarden.bot.settings import ENV_FILE, PREFIX, checked, read_env_file
from moonwarden.engine.errors import OperatorError

ROUTES: Final = ("browser", "onebot", "milky", "official", "discord")
MILKY_URL: Final = "http://127.0.0.1:3010"


class Wizard:
    def __init__(self, language: str) -> None:
        self._renderer = Renderer(catalogue(), language)
        self._answers: dict[str, str] = {}
        self._existing = read_env_file()

    def run(self) -> None:
        """Nothing is written until the last answer, and the settings that it does not ask about are kept."""
        typer.echo(self._say("welcome"))
        route = self._ask_route()
        if route == "onebot":
            self._answers["qq_token"] = self._existing.get("qq_token") or secrets.token_hex(16)
        elif route == "milky":
            self._ask("milky_url", default=MILKY_URL)
            self._ask("milky_token", optional=True)
        elif route == "official":
            self._ask("qqbot_id")
            self._ask("qqbot_secret")
        elif route == "discord":
            self._ask("discord_token")
            self._ask("discord_proxy", optional=True)
        if route in ("onebot", "milky"):
            self._ask("operators", optional=True)
        self._ask("web_url", optional=True)
        self._write()
        settings = checked(self._existing | self._answers)
        address = f"ws://{settings.qq_host}:{settings.qq_port}/onebot/v11/ws"
        typer.echo(self._say("written", path=ENV_FILE.resolve()))
        typer.echo(self._say(f"then.{route}", address=address, token=self._answers.get("qq_token", "")))

    def _say(self, key: str, **values: object) -> str:
        return self._renderer.render(f"init.{key}", **values)

    def _ask_route(self) -> str:
        numbered = {str(number): route for number, route in enumerate(ROUTES, 1)}
        for number, route in numbered.items():
            typer.echo(f"  {number}. {self._say(f'route.{route}')}")
        while True:
            typed = unicodedata.normalize("NFKC", typer.prompt(self._say("which"), default="1")).strip(" .。").lower()
            if (route := numbered.get(typed, typed)) in ROUTES:
                return route
            typer.echo(self._say("not_a_route", most=len(ROUTES)))

    def _ask(self, name: str, default: str = "", optional: bool = False) -> None:
        """An empty answer keeps what the file has."""
        kept = self._existing.get(name, "")
        question = self._say(f"ask.{name}") + (self._say("kept") if kept else self._say("optional") if optional else "")
        default = "" if kept else default
        while True:
            answer = typer.prompt(question, default=default, show_default=bool(default)).strip().strip("\"'“”")
            if not answer:
                if kept or optional:
                    return
                continue
            try:
                checked({name: answer})
            except OperatorError as error:
                typer.echo(self._say("refused", cause=error))
            else:
                self._answers[name] = answer
                return

    def _write(self) -> None:
        ENV_FILE.touch(mode=0o600)  # It holds tokens.
        for name, value in self._answers.items():
            set_key(ENV_FILE, PREFIX + name.upper(), value, quote_mode="auto", encoding="utf-8")
