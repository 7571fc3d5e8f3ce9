"""Fit a head to marked scenes."""

from collections.abc import Sequence

import numpy as np
import torch

from max3.perception.wake.features import HOP_S, WIDTH
from max3.perception.wake.head import Head
from max3.perception.wake.scenes import FIRE, REST, Scene

UNITS, RATE_OF_LEARNING, DECAY = 96, 2e-3, 0.1
FIRING, RESTING = 64, 192  # windows in a batch
# Real voices fall beside the synthetic ones, so each embedding is jittered, and each window is shifted as a whole.
JITTER, SHIFT, DROPOUT = 0.8, 0.4, 0.2
GATE = -2.0  # below these log-odds, Whisper is rarely sure enough to make up the difference


def fit(phrase: str, phrase_s: float, scenes: Sequence[Scene], steps: int) -> Head:
    torch.manual_seed(0)
    # Each embedding spans 0.8 s, so these reach from a little before the phrase to the moment of firing.
    count = int(np.clip(round(phrase_s / HOP_S) + 1, 6, 20))
    embeddings = np.concatenate([each.embeddings for each in scenes])
    marks = np.concatenate([each.marks for each in scenes])[count - 1 :]
    mean, spread = embeddings.mean(axis=0), embeddings.std(axis=0)
    rows = torch.from_numpy((embeddings - mean) / spread)
    windows = rows.as_strided((len(marks), count * WIDTH), (WIDTH, 1))
    firing, resting = (torch.from_numpy(np.flatnonzero(marks == mark)) for mark in (FIRE, REST))

    hidden, output = torch.nn.Linear(count * WIDTH, UNITS), torch.nn.Linear(UNITS, 1)
    net = torch.nn.Sequential(hidden, torch.nn.ReLU(), torch.nn.Dropout(DROPOUT), output)
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE_OF_LEARNING, total_steps=steps)
    wanted = torch.cat([torch.ones(FIRING), torch.zeros(RESTING)])
    for _ in range(steps):
        drawn = [among[torch.randint(len(among), (size,))] for among, size in ((firing, FIRING), (resting, RESTING))]
        batch = windows[torch.cat(drawn)]
        shift = SHIFT * torch.randn(len(batch), WIDTH).repeat(1, count)
        odds = net(batch + shift + JITTER * torch.randn_like(batch))[:, 0]
        optimiser.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(odds, wanted).backward()
        optimiser.step()
        schedule.step()

    weights = hidden.weight.detach().numpy().T / np.tile(spread, count)[:, None]
    bias = hidden.bias.detach().numpy() - np.tile(mean, count) @ weights
    return Head(phrase, phrase_s, GATE, weights, bias, output.weight.detach().numpy()[0], output.bias.item())
