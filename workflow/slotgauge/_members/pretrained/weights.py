"""The tensors of a model of BERT's family, under one set of names."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from slotgauge._members.pretrained.checkpoint import Checkpoint

Floats = NDArray[np.float32]

_PIECE_TABLE = "embeddings.word_embeddings.weight"
_SEGMENT_TABLE = "embeddings.token_type_embeddings.weight"
_ROWS_AT_ONCE = 8192
# Each pattern turns the names of another model, or of an older file, into BERT's.
_RENAMED = {
    r"^(bert|roberta|distilbert)\.": "",
    r"\.gamma$": ".weight",
    r"\.beta$": ".bias",
    r"^transformer\.": "encoder.",
    r"\.q_lin\.": ".self.query.",
    r"\.k_lin\.": ".self.key.",
    r"\.v_lin\.": ".self.value.",
    r"\.out_lin\.": ".output.dense.",
    r"\.sa_layer_norm\.": ".attention.output.LayerNorm.",
    r"\.ffn\.lin1\.": ".intermediate.dense.",
    r"\.ffn\.lin2\.": ".output.dense.",
    r"\.output_layer_norm\.": ".output.LayerNorm.",
}


class BertWeights:
    """A tensor is read from its file only when it is asked for."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint
        try:
            files: list[Any] = [
                safe_open(path, framework="numpy") for path in checkpoint.weight_files
            ]
        except SafetensorError as error:
            raise checkpoint.error(f"its weights are damaged ({error}). Get them again.") from error
        self._places = {
            _in_berts_terms(name): (file, name) for file in files for name in file.offset_keys()
        }

    def __getitem__(self, name: str) -> Floats:
        return np.asarray(self._stored(name)[:], np.float32)

    def piece_vectors(self, ids: NDArray[np.int64]) -> Floats:
        """`ids` are sorted. A multilingual model's whole table would take most of a gigabyte."""
        table = self._stored(_PIECE_TABLE)
        rows = table.get_shape()[0]
        if ids[-1] >= rows:
            raise self.checkpoint.error("its tokeniser has more pieces than its weights have.")
        parts = []
        for first in range(0, rows, _ROWS_AT_ONCE):
            wanted = ids[(first <= ids) & (ids < first + _ROWS_AT_ONCE)]
            parts.append(table[first : min(first + _ROWS_AT_ONCE, rows)][wanted - first])
        return np.concatenate(parts).astype(np.float32)

    def position_vectors(self) -> Floats:
        """Every piece is of the first segment, so that segment's vector is added here."""
        first, count = self.checkpoint.first_position, self.checkpoint.longest_window
        vectors = self["embeddings.position_embeddings.weight"][first : first + count]
        return vectors + self[_SEGMENT_TABLE][0] if _SEGMENT_TABLE in self._places else vectors

    def _stored(self, name: str) -> Any:
        if name not in self._places:
            raise self.checkpoint.error(f"its weights lack {name}.")
        file, own_name = self._places[name]
        tensor = file.get_slice(own_name)
        if tensor.get_dtype() == "BF16":
            import ml_dtypes  # noqa: F401 (it teaches NumPy this type, but takes half a second)
        return tensor


def tokeniser_of(checkpoint: Checkpoint) -> Any:
    try:
        return Tokenizer.from_file(str(checkpoint.folder / "tokenizer.json"))
    except Exception as error:  # the library raises nothing narrower
        raise checkpoint.error(f"its tokenizer.json cannot be read ({error}).") from error


def _in_berts_terms(name: str) -> str:
    for pattern, replacement in _RENAMED.items():
        name = re.sub(pattern, replacement, name)
    return name
