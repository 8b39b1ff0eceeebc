"""Every setting, read from the environment in this one place."""

from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict, SettingsError

from guardian_rte.days import ARCHIVE_YEARS
from guardian_rte.errors import BadRequest

PREFIX = "GUARDIAN_RTE_"
DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli@6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
Edition = Literal["classic", "curated"]


def _names(value: Any) -> Any:
    return sorted({name.strip() for name in value.split(",")} - {""}) if isinstance(value, str) else value


class Rules(BaseModel, frozen=True):
    """The settings that decide which pairs a day gives. Changing one makes built days pending."""

    min_characters: int = Field(default=30, ge=1)
    max_characters: int = Field(default=500, ge=1)
    max_newlines: int = Field(default=1, ge=0)
    include_legally_sensitive: bool = False

    @model_validator(mode="after")
    def _lengths_in_order(self) -> Self:
        if self.min_characters > self.max_characters:
            raise ValueError(f"{PREFIX}MIN_CHARACTERS is above {PREFIX}MAX_CHARACTERS")
        return self


class Curation(BaseModel, frozen=True):
    """The entailment scores that decide a label. The defaults were chosen for the default model on RTE-1 dev."""

    true_above: float = Field(default=0.97, ge=0.5, le=1)
    false_below: float = Field(default=0.01, ge=0, lt=0.5)
    edited_below: float = Field(default=0.05, ge=0, le=1)


class Settings(BaseSettings, Rules, Curation):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_ignore_empty=True,
        str_strip_whitespace=True,
        frozen=True,
        hide_input_in_errors=True,
    )

    api_key: SecretStr | None = Field(default=None, validation_alias="GUARDIAN_API_KEY")
    api_url: str = Field(
        default="https://content.guardianapis.com",
        validation_alias="GUARDIAN_API_URL",
        pattern=r"^https?://[^?#@\s]+$",
    )
    home: Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())] = Field(
        default_factory=lambda: user_data_path("guardian-rte")
    )
    database_url: SecretStr | None = None
    start_date: date | None = Field(default=None, ge=date(ARCHIVE_YEARS[0], 1, 1))
    editions: Annotated[tuple[Edition, ...], NoDecode, BeforeValidator(_names)] = Field(
        default=("classic", "curated"), min_length=1
    )

    model: str = DEFAULT_MODEL
    cores: int | None = Field(default=None, ge=1)

    calls_per_second: float = Field(default=1, gt=0)
    calls_per_day: int = Field(default=500, ge=1)
    timeout_seconds: float = Field(default=60, gt=0)
    retry_seconds: float = Field(default=0.5, ge=0)
    recheck_calls: int = Field(default=2, ge=0)
    max_withdrawals: int = Field(default=25, ge=0)

    max_shrinkage: float = Field(default=0.1, ge=0, le=1)
    keep_snapshots: int = Field(default=30, ge=1)
    # With no user or query, since it is shown in notes and messages.
    snapshots_url: str | None = Field(default=None, pattern=r"^[a-z][a-z0-9]+://[^@?]+$")

    stale_hours: float = Field(default=27, gt=0)
    deadline_hours: float = Field(default=3, gt=0, le=10_000)
    notifier: str | None = None
    notifier_options: dict[str, Any] = Field(default_factory=dict, repr=False)
    model_queue: str | None = None
    evaluation_files: Annotated[tuple[Path, ...], NoDecode, BeforeValidator(_names)] = ()

    @property
    def rules(self) -> Rules:
        return Rules(**{name: getattr(self, name) for name in Rules.model_fields})

    @property
    def curation(self) -> Curation:
        return Curation(**{name: getattr(self, name) for name in Curation.model_fields})

    @property
    def snapshots(self) -> Path:
        return self.home / "snapshots"


def load_settings() -> Settings:
    try:
        return Settings()
    except SettingsError:
        raise BadRequest(f"{PREFIX}NOTIFIER_OPTIONS is not valid JSON. Correct it or unset it.") from None
    except ValidationError as invalid:
        error = invalid.errors(include_input=False)[0]
    name = str(error["loc"][0]).upper() if error["loc"] else None
    if name and not name.startswith("GUARDIAN_"):
        name = PREFIX + name
    raise BadRequest(f"{name or 'A setting'} is not valid: {error['msg']}. Correct it or unset it.")
