"""Trains the recurrent network that `foreword.prediction.lstm` runs."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from foreword.prediction.lstm import TAILS, shared_rows

WIDTH = 128  # of a word's vector
MEMORY = 256  # of the LSTM's state
STREAMS, STRIDE = 64, 32  # a step reads STRIDE tokens from each of STREAMS places in the corpus
STRETCH = 8  # steps before the streams move to new places
RIVALS = 768  # the softmax is taken over this many sampled words
RATE = 0.006

Source = tuple[NDArray[np.integer], float]
"""A text as ids into the vocabulary, and its weight."""


class Network(nn.Module):
    """Scores are relative to a word's frequency, which the n-gram model knows already."""

    def __init__(self, rows: NDArray[np.int64]) -> None:
        super().__init__()
        self.rows = torch.from_numpy(rows)
        self.vectors = nn.Embedding(int(rows.max()) + 1, WIDTH)
        nn.init.normal_(self.vectors.weight, std=0.05)
        self.lstm = nn.LSTM(WIDTH, MEMORY)
        self.output = nn.Linear(MEMORY, WIDTH)

    def forward(
        self, ids: Tensor, rivals: Tensor, state: tuple[Tensor, Tensor] | None
    ) -> tuple[Tensor, Tensor, tuple[Tensor, Tensor]]:
        """The score of each next token in `ids`, the scores of `rivals` there, the new state."""
        vectors = self.vectors(self.rows[torch.cat([ids.flatten(), rivals])]).sum(1)
        text, others = vectors.split([ids.numel(), len(rivals)])
        text = text.view(*ids.shape, WIDTH)
        memory, (hidden, cell) = self.lstm(text[:-1], state)
        expected = self.output(memory).flatten(0, 1)
        right = (expected * text[1:].flatten(0, 1)).sum(1)
        return right, expected @ others.T, (hidden.detach(), cell.detach())


class Training:
    def __init__(
        self, words: Sequence[str], sources: Sequence[Source], own_vectors: int, heads: int
    ) -> None:
        torch.manual_seed(1)
        self.random = np.random.default_rng(1)
        counts = np.sum([w * np.bincount(ids, minlength=len(words)) for ids, w in sources], axis=0)
        self.common = np.argsort(-counts, kind="stable")[: own_vectors - 1]
        own = np.full(len(words), TAILS + heads)  # rare words share the first of these rows
        own[self.common] += np.arange(1, len(self.common) + 1)
        shared = np.array([shared_rows(word, heads) for word in words])
        self.network = Network(np.column_stack([shared, own]))
        self.optimiser = torch.optim.AdamW(
            self.network.parameters(), RATE, betas=(0.9, 0.99), weight_decay=0.02, fused=True
        )
        drawn = counts**0.75
        self.ladder = np.cumsum(drawn / drawn.sum())
        # Turns a score into the logit of a sampled softmax: log frequency - log chance of a draw.
        self.offset = torch.from_numpy(0.25 * np.log(counts + 1e-9)).float()
        self.batches = self._batches(sources)
        self.state: tuple[Tensor, Tensor] | None = None

    def step(self, step: int, steps: int) -> float:
        """Learn from one batch, and give its loss."""
        self.optimiser.param_groups[0]["lr"] = RATE * min(step / 100, 1, 2.5 * (1 - step / steps))
        ids = next(self.batches)
        evenly = (np.arange(RIVALS) + self.random.random(RIVALS)) / RIVALS
        rivals, draws = map(
            torch.from_numpy, np.unique(self.ladder[:-1].searchsorted(evenly), return_counts=True)
        )
        right, wrong, self.state = self.network(ids, rivals, self.state)
        targets = ids[1:].flatten()
        right = right + self.offset[targets]
        wrong = wrong + (self.offset[rivals] + draws.log())
        loss = (torch.logaddexp(right, wrong.logsumexp(1)) - right).mean()
        self.optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.network.lstm.parameters(), 0.5)
        self.optimiser.step()
        return float(loss.detach())

    def _batches(self, sources: Sequence[Source]) -> Iterator[Tensor]:
        length = STRETCH * STRIDE + 1
        places = [(ids, at) for ids, _ in sources for at in range(0, len(ids) - length, length)]
        weights = np.concatenate(
            [np.full(len(range(0, len(ids) - length, length)), w) for ids, w in sources]
        )
        # Each place comes round at intervals inverse to its weight, so little is read twice.
        due = self.random.random(len(places)) / weights
        while True:
            now = np.flatnonzero(due < 0.1)
            due[now] += 1 / weights[now]
            due -= 0.1
            self.random.shuffle(now)
            for first in range(0, len(now) - STREAMS + 1, STREAMS):
                chosen = (places[index] for index in now[first : first + STREAMS])
                text = np.stack([ids[at : at + length] for ids, at in chosen], axis=1)
                for at in range(0, length - 1, STRIDE):
                    yield torch.from_numpy(text[at : at + STRIDE + 1].astype(np.int64))
