"""Fits the weights that `foreword.prediction.ranker` runs."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from foreword.arrays import Array
from foreword_builder.learned.examples import Example

FIRST, SECOND = 64, 32
BATCH = 128
RATE = 0.004


def fit(examples: Sequence[Example], rounds: int) -> tuple[dict[str, Array], float]:
    """The weights, and their mean loss in the last round."""
    torch.manual_seed(1)
    random = np.random.default_rng(1)
    sample = [examples[index] for index in random.integers(len(examples), size=5000)]
    rows = np.concatenate([example.features for example in sample]).astype(np.float32)
    places = np.stack([example.context for example in sample])
    row_mean, place_mean = torch.from_numpy(rows.mean(0)), torch.from_numpy(places.mean(0))
    row_scale, place_scale = (torch.from_numpy(1 / (a.std(0) + 0.2)) for a in (rows, places))

    candidate, place = nn.Linear(len(row_mean), FIRST), nn.Linear(len(place_mean), FIRST, False)
    second, last = nn.Linear(FIRST, SECOND), nn.Linear(SECOND, 1, False)
    direct = nn.Linear(len(row_mean), 1, False)
    layers = nn.ModuleList([candidate, place, second, last, direct])
    optimiser = torch.optim.AdamW(layers.parameters(), RATE, weight_decay=0.02, fused=True)
    steps = rounds * (len(examples) // BATCH)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, steps)

    def loss_of(batch: list[Example]) -> Tensor:
        sizes = np.array([len(example.features) for example in batch])
        owners = torch.from_numpy(np.arange(len(batch)).repeat(sizes))
        rows = torch.from_numpy(np.concatenate([example.features for example in batch])).float()
        rows = (rows - row_mean) * row_scale
        places = torch.from_numpy(np.stack([example.context for example in batch]))
        hidden = (candidate(rows) + place((places - place_mean) * place_scale)[owners]).relu()
        scores = (last(second(hidden).relu()) + direct(rows))[:, 0]
        totals = torch.zeros(len(batch), dtype=torch.double).index_add(
            0, owners, scores.double().exp()
        )
        answers = sizes.cumsum() - sizes + [example.answer for example in batch]
        return (totals.log() - scores[answers]).mean()

    losses = []
    for _ in range(rounds):
        order = random.permutation(len(examples))
        for start in range(0, len(order) - BATCH + 1, BATCH):
            loss = loss_of([examples[index] for index in order[start : start + BATCH]])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            losses.append(loss.item())

    # The inputs' centring and scaling go into the first layer.
    on_rows, on_place = candidate.weight * row_scale, place.weight * place_scale
    weights = {
        "word": on_rows.T,
        "context": on_place.T,
        "bias": candidate.bias - on_rows @ row_mean - on_place @ place_mean,
        "second": second.weight.T,
        "second_bias": second.bias,
        "last": last.weight[0],
        "direct": direct.weight[0] * row_scale,
    }
    arrays = {name: tensor.detach().numpy() for name, tensor in weights.items()}
    return arrays, float(np.mean(losses[-steps // rounds :]))
