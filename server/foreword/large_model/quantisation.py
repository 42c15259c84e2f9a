"""Rounding weights to 8 bits, and the rotation that keeps the rounding error small.

One scale for a whole row of weights, and one for a whole input, is what the fastest integer
kernels take. That fails on a transformer as it is trained, because a few channels are far larger
than the rest. A Hadamard rotation spreads them over their neighbours. It is orthogonal, so
rotating both a layer's input and its weights leaves their product as it was.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

ZERO_POINT = 128  # Unsigned weights, because the kernel for signed ones overflows on AVX2.


def hadamard(size: int) -> Floats:
    """An orthogonal, symmetric matrix whose entries are all equally large."""
    if size.bit_count() != 1:
        raise ValueError(f"{size} is not a power of two")
    matrix = np.ones((1, 1))
    while len(matrix) < size:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    return np.asarray(matrix / np.sqrt(size), np.float32)


def rotate(matrix: Floats, rotation: Floats) -> Floats:
    """Rotate each row, in blocks as long as `rotation`."""
    return (matrix.reshape(-1, len(rotation)) @ rotation).reshape(matrix.shape)


def quantise(matrix: Floats) -> tuple[NDArray[np.uint8], Floats]:
    """The matrix in 8 bits around `ZERO_POINT`, and the scale of each row."""
    scales = np.maximum(np.abs(matrix).max(axis=1) / 127, np.finfo(np.float32).tiny)
    return (np.rint(matrix / scales[:, None]) + ZERO_POINT).astype(np.uint8), scales
