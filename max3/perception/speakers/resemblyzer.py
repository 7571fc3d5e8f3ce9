"""Resemblyzer's encoder, from the weights in its package.

Its own loader fails on current torch, and its spectrogram would first wait for numba to compile librosa.
"""

from importlib.metadata import distribution

import numpy as np
import torch
from faster_whisper.feature_extractor import FeatureExtractor

from max3.perception.audio import RATE, Samples
from max3.perception.speakers.encoder import Calibration, Embedding, centre

FRAME, HOP, MELS, WIDTH, LAYERS = 400, 160, 40, 256, 3
WINDOW = 160  # frames: the length that it was trained on
LOUDNESS = 10 ** (-26 / 20)  # its spectrogram isn't logarithmic, so the level matters


class Resemblyzer:
    name = "resemblyzer"
    calibration = Calibration({0.6: 0.72, 1.5: 0.76, 3: 0.8}, margin=0.04, slack=0.1)

    def __init__(self) -> None:
        self._lstm, self._linear = torch.nn.LSTM(MELS, WIDTH, LAYERS, batch_first=True), torch.nn.Linear(WIDTH, WIDTH)
        # The file is too old for `weights_only`. It comes in a pinned package, so it is trusted as that code would be.
        path = str(distribution("resemblyzer").locate_file("resemblyzer/pretrained.pt"))
        weights = torch.load(path, map_location="cpu", weights_only=False)["model_state"]
        network = torch.nn.ModuleDict({"lstm": self._lstm, "linear": self._linear})
        network.load_state_dict({name: weights[name] for name in network.state_dict()})
        self._mels = FeatureExtractor.get_mel_filters(RATE, FRAME, MELS).astype(np.float32)

    def embed(self, speech: Samples) -> Embedding:
        frames = self.spectrogram(speech * (LOUDNESS / max(float(speech.std()), 1e-9)))
        count = 1 + max(0, int(np.ceil((len(frames) - WINDOW) / (WINDOW / 2))))
        starts = np.linspace(0, max(0, len(frames) - WINDOW), count).astype(int)
        with torch.inference_mode():
            states, _ = self._lstm(torch.tensor(np.stack([frames[at : at + WINDOW] for at in starts])))
            return centre(torch.nn.functional.normalize(self._linear(states[:, -1]).relu()).numpy())

    def spectrogram(self, speech: Samples) -> Samples:
        frames = np.lib.stride_tricks.sliding_window_view(np.pad(speech, FRAME // 2), FRAME)[::HOP]
        power = np.abs(np.fft.rfft(frames * np.hanning(FRAME + 1)[:-1])).astype(np.float32) ** 2
        return np.asarray((torch.tensor(power) @ torch.tensor(self._mels.T)).numpy())
