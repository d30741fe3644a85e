"""Hashes of the columns as typed, which don't depend on how the source spelled or cut them."""

import hashlib
from collections.abc import Mapping
from functools import partial

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.blocks.engine import Blocks
from reportgen.reading.vocabulary import Vocabulary


def _canonical(block: Block, keys: Mapping[str, Array]) -> dict[str, Array]:
    def canonical(name: str, values: Array) -> Array:
        if name in keys:
            return np.asarray(keys[name][values])
        # Adding zero turns -0 into 0, and NaN has many bit patterns.
        values = (values + 0.0).astype("<f8", copy=False)
        values[np.isnan(values)] = np.nan
        return values

    return {name: canonical(name, values) for name, values in block.columns.items()}


def column_sha256(blocks: Blocks, vocabulary: Vocabulary) -> dict[str, str]:
    """Over each value's eight bytes: a little-endian double, or the start of its label's hash."""
    keys = {
        name: np.array(
            [hashlib.sha256(label.encode()).digest()[:8] for label in [*labels, ""]], "S8"
        )
        for name, labels in vocabulary.labels.items()
    }
    digests = {name: hashlib.sha256() for name in sorted(vocabulary.kinds)}
    for columns in blocks.map(partial(_canonical, keys=keys)):
        for name, digest in digests.items():
            digest.update(columns[name].data)
    return {name: digest.hexdigest() for name, digest in digests.items()}
