"""Settings, from the environment or `.env`."""

import re
import unicodedata
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from engine.errors import OperatorError

PREFIX = "MOONWARDEN_"


def _half_width(value: Any) -> Any:
    return unicodedata.normalize("NFKC", value).strip() if isinstance(value, str) else value


def _accounts(value: Any) -> Any:
    return re.findall(r"[\w:]+", _half_width(value).lower()) if isinstance(value, str) else value


Typed = BeforeValidator(_half_width)
Port = Annotated[int, Typed, Field(ge=0, le=65535)]
Operator = Annotated[str, Field(pattern=r"^((qq|discord):)?\d+$")]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="allow"
    )

    data_dir: Annotated[Path, BeforeValidator(lambda path: Path(path).expanduser())] = Field(
        default=Path("data"), examples=["data"]
    )
    qq_host: Annotated[str, Typed] = Field(default="127.0.0.1", examples=["127.0.0.1"])
    qq_port: Port = Field(default=8080, examples=[8080])
    qq_token: SecretStr | None = None
    qq_pace: Annotated[float, Typed] = Field(default=1.0, ge=0, le=60, examples=[1.5])
    discord_token: SecretStr | None = None
    local_port: Port = Field(default=0, examples=[8765])
    operators: Annotated[list[Operator], NoDecode, BeforeValidator(_accounts)] = Field(
        default=[], examples=["10001,discord:20002"]
    )
    debug: Annotated[bool, Typed] = Field(default=False, examples=["true"])

    @model_validator(mode="after")
    def _refuse_misspellings(self) -> "Settings":
        """A misspelled token would silently turn its platform off."""
        if unknown := [name.upper() for name in self.model_extra or () if name.upper().startswith(PREFIX)]:
            known = ", ".join(PREFIX + name.upper() for name in type(self).model_fields)
            raise OperatorError(f"{unknown[0]} in .env is not a setting. The settings are: {known}.")
        return self


def load_settings() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError:
        raise OperatorError(".env is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name = str(error["loc"][0])
        example = (Settings.model_fields[name].examples or ["..."])[0]
        raise OperatorError(
            f"{PREFIX}{name.upper()}: {error['msg']}. For example: {PREFIX}{name.upper()}={example}"
        ) from None
