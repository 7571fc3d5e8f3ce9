"""SpeechBrain's ECAPA-TDNN.

The network is built here: the published hyperparams.yaml runs code, and fetches from the hub wherever it is kept.
"""

import sys
from pathlib import Path

import torch
from speechbrain.lobes.features import Fbank
from speechbrain.lobes.models.ECAPA_TDNN import ECAPA_TDNN
from speechbrain.utils.importutils import LazyModule

from max3.config.errors import MaxError
from max3.perception.audio import Samples
from max3.perception.speakers.encoder import Calibration, Embedding, unit

# These stand for packages that aren't installed, and raise in any library that looks through the loaded modules.
for _name in [name for name, module in sys.modules.copy().items() if issubclass(type(module), LazyModule)]:
    del sys.modules[_name]


class Ecapa:
    name = "ecapa"
    # Not measured. SpeechBrain accepts a pair of clips at 0.25, but here a wrong acceptance is the worse error.
    calibration = Calibration(
        seconds=(0.5, 1.2, 3, 5),
        same=(0.33, 0.35, 0.4, 0.45),
        other=(0.05, 0.15, 0.25, 0.28),
        margin=0.1,
        tails_s=(1.2,),
    )

    def __init__(self, path: Path) -> None:
        try:
            weights = torch.load(path, map_location="cpu", weights_only=True)
            width, mels, _ = weights["blocks.0.conv.conv.weight"].shape
            self._network = ECAPA_TDNN(
                mels,
                channels=[width] * 4 + [len(weights["mfa.conv.conv.weight"])],
                attention_channels=len(weights["asp.tdnn.conv.conv.weight"]),
                res2net_scale=width // len(weights["blocks.1.res2net_block.blocks.0.conv.conv.weight"]),
                se_channels=len(weights["blocks.1.se_block.conv1.conv.weight"]),
                lin_neurons=len(weights["fc.conv.weight"]),
            ).eval()
            self._network.load_state_dict(weights)
        except Exception:  # a damaged file can raise anything while it is unpickled
            remedy = "Delete or replace it, and run `max3 models fetch --voice`"
            raise MaxError(f"{path.resolve()} doesn't hold ECAPA's weights. {remedy}.") from None
        self._features = Fbank(n_mels=mels)

    def embed(self, speech: Samples) -> Embedding:
        with torch.inference_mode():
            features = self._features(torch.tensor(speech, dtype=torch.float32)[None])
            return unit(self._network(features - features.mean(dim=1, keepdim=True)).flatten().numpy())
