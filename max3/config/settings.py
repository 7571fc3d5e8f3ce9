"""Settings, from `config.toml` in the home folder and `MAX3_<SECTION>__<KEY>`, which wins."""

import getpass
import os
import tomllib
from typing import Literal, get_args

from pydantic import BaseModel, Field, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError

from max3.config.errors import MaxError
from max3.config.home import Home

Use = Literal["understand", "extract", "phrase", "summarise", "chat"]  # of a language model


class Section(BaseModel, frozen=True, extra="forbid"):
    """Unknown keys are refused: a misspelt setting must not pass for its default."""


def _account_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # as in a container run under a bare number
        return str(os.getuid())


class Household(Section, frozen=True):
    member: str = Field(default_factory=_account_name, min_length=1)


class Knowledge(Section, frozen=True):
    starter: bool = True


class Graph(Section, frozen=True):
    engine: Literal["kuzu", "ladybug"] = "kuzu"


class Models(Section, frozen=True):
    embedder: str = Field(default="Xenova/all-MiniLM-L6-v2", min_length=1)
    embedder_file: str = Field(default="onnx/model_quantized.onnx", min_length=1)
    whisper: str | None = Field(default=None, min_length=1)  # the default goes by voice.device
    piper: str = Field(default="en_US-ljspeech-medium", min_length=1)
    ecapa: str = Field(default="speechbrain/spkrec-ecapa-voxceleb", min_length=1)
    detr: str = Field(default="facebook/detr-resnet-50", min_length=1)
    faces: str | None = Field(default=None, min_length=1)  # the folder of an insightface pack


class Voice(Section, frozen=True):
    wake_phrase: str = Field(default="hey max", min_length=1)
    speaker_encoder: Literal["ecapa", "resemblyzer"] = "ecapa"
    device: Literal["auto", "cpu", "cuda"] = "auto"  # where Whisper runs
    microphone: str | None = None  # a part of its name, as `max3 voice devices` gives it
    loudspeaker: str | None = None
    silence_s: float = Field(default=0.7, ge=0.3, le=3)  # that ends an utterance
    follow_up_s: float = Field(default=6, ge=0, le=60)


class Vision(Section, frozen=True):
    enabled: bool = False
    camera: int | str = 0  # a number, or the path of a device or a video file
    # Cosines between faces. The threshold is insightface's own default, and neither was measured on a real pack.
    threshold: float = Field(default=0.4, gt=0, le=1)
    margin: float = Field(default=0.1, ge=0, le=1)  # over the next member


class Wyoming(Section, frozen=True):
    host: str = Field(default="127.0.0.1", min_length=1)
    port: int = Field(default=10500, ge=0, le=65535)  # 0 takes any that is free
    member: str | None = Field(default=None, min_length=1)  # whom every peer speaks as; without one, a guest


class Log(Section, frozen=True):
    # Every start reads the newest segment batch by batch, so it stays small.
    segment_bytes: int = Field(default=4 << 20, ge=4096, le=256 << 20)


class Privacy(Section, frozen=True):
    keep_days: float = Field(default=30, gt=0, le=36_500)  # for the words of questions, small talk and replies


class Agenda(Section, frozen=True):
    command: tuple[str, ...] = ()  # a program and its arguments, run when a timer, reminder or message is due


class Learner(Section, frozen=True):
    background: bool = True  # if not, it learns only at `max3 learn train`
    tune: bool = True


class Llm(Section, frozen=True):
    url: str | None = Field(default=None, pattern=r"^https?://\S+$")  # of an OpenAI-compatible server, with its /v1
    model: str | None = Field(default=None, min_length=1)
    judge: str | None = Field(default=None, min_length=1)  # a model that reviews each phrased reply
    uses: tuple[Use, ...] = get_args(Use)


class Cognition(Section, frozen=True):
    mode: Literal["off", "passive", "proactive"] = "passive"


class Reflection(Section, frozen=True):
    journal: bool = True
    dreams: bool = True


class Telemetry(Section, frozen=True):
    endpoint: str | None = Field(default=None, pattern=r"^https?://\S+$")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MAX3_", env_nested_delimiter="__", extra="forbid", frozen=True)

    household: Household = Field(default_factory=Household)
    knowledge: Knowledge = Knowledge()
    graph: Graph = Graph()
    models: Models = Models()
    log: Log = Log()
    privacy: Privacy = Privacy()
    agenda: Agenda = Agenda()
    learner: Learner = Learner()
    llm: Llm = Llm()
    cognition: Cognition = Cognition()
    reflection: Reflection = Reflection()
    voice: Voice = Voice()
    vision: Vision = Vision()
    wyoming: Wyoming = Wyoming()
    telemetry: Telemetry = Telemetry()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def load_settings(home: Home) -> Settings:
    no_such_section = f"no such section. The sections are {', '.join(Settings.model_fields)}."
    for name in os.environ:
        section, nested, _ = name.removeprefix("MAX3_").partition("__")
        if name.startswith("MAX3_") and nested and section.lower() not in Settings.model_fields:
            raise MaxError(f"Bad setting {name}: {no_such_section}")
    try:
        sections = tomllib.loads(home.config.read_text("utf-8-sig")) if home.config.exists() else {}
        if unknown := sections.keys() - Settings.model_fields.keys():  # some would pass for pydantic's own options
            raise MaxError(f"Bad setting {min(unknown)} in {home.config}: {no_such_section}")
        return Settings(**sections)
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise MaxError(f"{home.config} is not valid UTF-8 TOML: {error}. Correct it and try again.") from None
    except SettingsError as error:
        raise MaxError(f"Bad setting: {error}. Settings are named MAX3_<SECTION>__<KEY>.") from None
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        variable = "MAX3_" + key.replace(".", "__").upper()
        why = "no such setting" if first["type"] == "extra_forbidden" else first["msg"]
        where = variable if variable in os.environ else home.config
        raise MaxError(f"Bad setting {key}: {why}. Correct it in {where}.") from None
