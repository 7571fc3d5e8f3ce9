"""What the server says that it offers. Any peer may ask, so it names no member and no model's path."""

from importlib.metadata import version
from typing import Any

from wyoming.info import AsrModel, AsrProgram, Attribution, HandleModel, HandleProgram, Info, TtsProgram, TtsVoice

LANGUAGE = "en"


def _about(description: str, maker: str = "MAX", url: str = "") -> dict[str, Any]:
    """Home Assistant ignores whatever is not `installed`, and names its entities by `name`."""
    return {
        "name": "MAX",
        "description": description,
        "attribution": Attribution(maker, url),
        "installed": True,
        "version": version("max3"),
    }


def info() -> Info:
    whisper = AsrModel(**_about("Whisper", "OpenAI", "https://github.com/openai/whisper"), languages=[LANGUAGE])
    voice = TtsVoice(**_about("MAX", "Piper", "https://github.com/OHF-Voice/piper1-gpl"), languages=[LANGUAGE])
    return Info(
        asr=[AsrProgram(**_about("MAX's hearing"), models=[whisper])],
        handle=[HandleProgram(**_about("MAX's answers"), models=[HandleModel(**_about("MAX"), languages=[LANGUAGE])])],
        # Home Assistant plays audio as it comes only from a service that also takes its text as a stream.
        tts=[TtsProgram(**_about("MAX's voice"), voices=[voice], supports_synthesize_streaming=True)],
    )
