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
    # `same` is about the best that other voices scored; `other` turns away about 1% of a member's own speech.
    calibration = Calibration(
        seconds=(0.5, 1.2, 2, 3, 5),
        same=(0.78, 0.79, 0.805, 0.82, 0.83),
        other=(0.62, 0.69, 0.74, 0.75, 0.77),
        margin=0.04,
        tails_s=(1, 2),
    )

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
        frames = np.resize(frames, (max(WINDOW, len(frames)), MELS))  # repeating a short word beats padding it
        count = 1 + int(np.ceil((len(frames) - WINDOW) / (WINDOW / 2)))
        starts = np.linspace(0, len(frames) - WINDOW, count).astype(int)
        with torch.inference_mode():
            states, _ = self._lstm(torch.tensor(np.stack([frames[at : at + WINDOW] for at in starts])))
            # The last state alone leans on the last sound, so each of the later half has its say.
            settled = self._linear(states[:, WINDOW // 2 :]).relu().flatten(end_dim=1)
            return centre(torch.nn.functional.normalize(settled).numpy())

    def spectrogram(self, speech: Samples) -> Samples:
        frames = np.lib.stride_tricks.sliding_window_view(np.pad(speech, FRAME // 2), FRAME)[::HOP]
        power = np.abs(np.fft.rfft(frames * np.hanning(FRAME + 1)[:-1])).astype(np.float32) ** 2
        return np.asarray((torch.tensor(power) @ torch.tensor(self._mels.T)).numpy())
