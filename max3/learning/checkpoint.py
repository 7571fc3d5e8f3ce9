"""A net on disk: one Arrow file, replaced whole, whose arrays are read in place."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from max3.config.errors import MaxError
from max3.events.registry import Record
from max3.learning.results import Scores
from max3.learning.settings import Settings
from max3.learning.slots import Shape

FILE = "net.arrow"
VERSION = 1  # raise it when the header, the arrays or the meaning of the evidence changes


class Standing(Record):
    """How far a net has come. Examples are counted in the order of their arrival."""

    seed: int = 0
    learned: int = 0  # by the last study
    taught: int = 0  # when layer 2 was last trained
    studying: int = 0  # by the study under way
    step: int = 0  # of layer 1, in that study
    sharpness: float = 1.0
    held_out: Scores | None = None


class Header(Record):
    shape: Shape
    settings: Settings | None
    standing: Standing


class Checkpoint(NamedTuple):
    header: Header
    names: Mapping[str, Sequence[str]]
    arrays: Mapping[str, np.ndarray]

    def under(self, prefix: str) -> dict[str, np.ndarray]:
        return {name.removeprefix(prefix): array for name, array in self.arrays.items() if name.startswith(prefix)}


def write(folder: Path, checkpoint: Checkpoint, compressed: bool = False) -> None:
    flat = {f"names/{pool}": pa.array(names, pa.large_string()) for pool, names in checkpoint.names.items()}
    flat |= {name: pa.array(array.ravel()) for name, array in checkpoint.arrays.items()}
    shapes = {name: array.shape for name, array in checkpoint.arrays.items()}
    notes = {"version": str(VERSION), "header": checkpoint.header.model_dump_json(), "shapes": json.dumps(shapes)}
    cells = {name: pa.LargeListArray.from_arrays([0, len(values)], values) for name, values in flat.items()}
    batch = pa.record_batch(cells, metadata=notes)
    folder.mkdir(parents=True, exist_ok=True)
    aside = folder / f"{FILE}.new"
    options = pa.ipc.IpcWriteOptions(compression="zstd" if compressed else None)
    with pa.ipc.new_file(str(aside), batch.schema, options=options) as file:
        file.write_batch(batch)
    aside.replace(folder / FILE)


def read(folder: Path) -> Checkpoint:
    try:
        batch = pa.ipc.open_file(pa.memory_map(str(folder / FILE))).get_batch(0)
    except (FileNotFoundError, NotADirectoryError, pa.ArrowInvalid):
        raise MaxError(f"{folder} holds no whole {FILE}. Name a folder that a net was saved to.") from None
    notes = batch.schema.metadata or {}
    if notes.get(b"version") != str(VERSION).encode():
        raise MaxError(f"The net in {folder} was saved by another version of MAX. Train it again.")
    header, shapes = Header.model_validate_json(notes[b"header"]), json.loads(notes[b"shapes"])
    names = {slot.pool: batch[f"names/{slot.pool}"].values.to_pylist() for slot in header.shape.slots if slot.pool}
    return Checkpoint(header, names, {name: batch[name].values.to_numpy().reshape(shapes[name]) for name in shapes})
