"""The encoder that the settings choose."""

import warnings

from max3.config.errors import MaxError
from max3.config.extras import reinstall
from max3.config.models import Model
from max3.config.settings import Settings
from max3.perception.speakers.encoder import Encoder

ECAPA_WEIGHTS = "embedding_model.ckpt"
INSTEAD = 'Or set voice.speaker_encoder = "resemblyzer" in the home’s config.toml: it needs no download.'


def encoder_model(settings: Settings) -> Model | None:
    """What has to be fetched. Resemblyzer's weights come with its package."""
    is_ecapa = settings.voice.speaker_encoder == "ecapa"
    return Model("ecapa", settings.models.ecapa, (ECAPA_WEIGHTS,), "--voice") if is_ecapa else None


def load_encoder(settings: Settings) -> Encoder:
    model = encoder_model(settings)
    try:
        return _load(model)
    except MaxError as error:
        raise MaxError(f"{error} {INSTEAD}") from None
    except (ImportError, OSError) as error:
        remedy = f"Run `{reinstall(extra='voice')}` in MAX's folder." + (f" {INSTEAD}" if model else "")
        raise MaxError(f"The speaker encoder doesn't load ({type(error).__name__}). {remedy}") from None


def _load(model: Model | None) -> Encoder:
    weights = model and model.obtain() / ECAPA_WEIGHTS  # before the seconds that importing torch takes
    with warnings.catch_warnings(action="ignore"):  # SpeechBrain uses parts of torch that are deprecated
        import torch

        torch.set_num_threads(1)  # it runs beside Whisper
        if weights:
            from max3.perception.speakers.ecapa import Ecapa

            return Ecapa(weights)
        from max3.perception.speakers.resemblyzer import Resemblyzer

        return Resemblyzer()
