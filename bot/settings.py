"""Settings, from the environment or `.env`."""

import os
import re
import unicodedata
from io import StringIO
from pathlib import Path
from typing import Annotated, Any

from dotenv import dotenv_values
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from moonwarden.adapters.platforms.qq_official.limits import Limits
from moonwarden.bot.web_url import checked_url
from moonwarden.engine.errors import OperatorError

PREFIX = "MOONWARDEN_"
ENV_FILE = Path(".env")
_NAME = re.compile("^[^=＝]*[=＝]?")
_OURS = re.compile(rf"(?:EXPORT )?{PREFIX}(\w*)")


def _half_width(value: Any) -> Any:
    return unicodedata.normalize("NFKC", value).strip() if isinstance(value, str) else value


def _accounts(value: Any) -> Any:
    return re.findall(r"[\w:]+", _half_width(value).lower()) if isinstance(value, str) else value


def _limits(value: Any) -> Any:
    return Limits.read(_half_width(value)) if isinstance(value, str) else value


Typed = BeforeValidator(_half_width)
Port = Annotated[int, Typed, Field(ge=0, le=65535)]
HttpAddress = Annotated[str, Typed, Field(pattern=r"^(https?://\S+)?$")]
Operator = Annotated[str, Field(pattern=r"^((qq|discord):)?\d+$")]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True)

    data_dir: Annotated[Path, BeforeValidator(lambda path: Path(path).expanduser())] = Field(
        default=Path("data"), examples=["data"]
    )
    qq_host: Annotated[str, Typed] = Field(default="127.0.0.1", examples=["127.0.0.1"])
    qq_port: Port = Field(default=8080, examples=[8080])
    qq_token: SecretStr | None = None
    qq_pace: Annotated[float, Typed] = Field(default=1.0, ge=0, le=60, examples=[1.5])
    qq_account: Annotated[str, Typed] = Field(default="", pattern=r"^\d*$", examples=["10001"])
    prefix: Annotated[str, Typed] = Field(default="/", pattern=r"^\S{1,8}$", examples=["#"])
    milky_url: Annotated[str, Typed] = Field(
        default="", pattern=r"^((https?|wss?)://\S+)?$", examples=["http://127.0.0.1:3010"]
    )
    milky_token: SecretStr | None = None
    qqbot_id: Annotated[str, Typed] = Field(default="", pattern=r"^\d*$", examples=["102030405"])
    qqbot_secret: SecretStr | None = None
    qqbot_limits: Annotated[Limits, NoDecode, BeforeValidator(_limits)] = Field(
        default=Limits(), examples=["group_replies=5,private_users=0"]
    )
    qqbot_url: HttpAddress = Field(default="https://api.bot.qq.com", examples=["https://api.bot.qq.com"])
    discord_token: SecretStr | None = None
    discord_proxy: HttpAddress = Field(default="", examples=["http://127.0.0.1:7890"], repr=False)
    web_url: Annotated[str, Typed, AfterValidator(checked_url)] = Field(
        default="", examples=["https://moon.example.org"]
    )
    web_host: Annotated[str, Typed] = Field(default="127.0.0.1", examples=["127.0.0.1"])
    llm_url: HttpAddress = Field(default="", examples=["http://127.0.0.1:8081/v1"])
    llm_key: SecretStr | None = None
    llm_model: Annotated[str, Typed] = Field(default="", examples=["qwen3-4b"])
    local_port: Port = Field(default=0, examples=[8765])
    operators: Annotated[list[Operator], NoDecode, BeforeValidator(_accounts)] = Field(
        default=[], examples=["10001,discord:20002"]
    )
    debug: Annotated[bool, Typed] = Field(default=False, examples=["true"])


def _require_known(name: str, where: str = "") -> None:
    if name not in Settings.model_fields:
        known = ", ".join(PREFIX + each.upper() for each in Settings.model_fields)
        raise OperatorError(f"{where}{PREFIX}{name.upper()} is not a setting. The settings are: {known}.")


def read_env_file() -> dict[str, Any]:
    """A line that is passed over in silence could turn a platform off, so each of ours must make sense."""
    try:
        text = ENV_FILE.read_text(encoding="utf-8-sig") if ENV_FILE.is_file() else ""
    except UnicodeDecodeError:
        raise OperatorError(".env is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    values = {}
    for number, typed in enumerate(text.split("\n"), 1):
        typed = _NAME.sub(lambda name: _half_width(name[0]).upper(), typed)
        if not (named := _OURS.match(typed)):
            continue
        name = named[1].lower()
        _require_known(name, f".env:{number}: ")
        value = dotenv_values(stream=StringIO(typed.replace("EXPORT ", "")), interpolate=False).get(PREFIX + named[1])
        if value is None:
            raise OperatorError(f".env:{number}: cannot read this line. Write it as {PREFIX}{named[1]}=VALUE.")
        if value and not os.environ.get(PREFIX + named[1]):
            values[name] = value
    return values


def load_settings() -> Settings:
    return checked(read_env_file())


def checked(values: dict[str, Any]) -> Settings:
    """The values, by their names without the prefix, over the environment's."""
    in_environment = (name.upper().removeprefix(PREFIX) for name in os.environ if name.upper().startswith(PREFIX))
    for name in (*values, *in_environment):
        _require_known(name.lower())
    try:
        return Settings(**values)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name = str(error["loc"][0])
        example = (Settings.model_fields[name].examples or ["..."])[0]
        setting, cause = PREFIX + name.upper(), error["msg"].removeprefix("Value error, ")
        raise OperatorError(f"{setting}: {cause}. For example: {setting}={example}") from None
