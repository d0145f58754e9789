"""A frozen encoder of BERT's family, which CTranslate2 runs with 8-bit weights."""

import os
import tempfile
from collections.abc import Sequence
from typing import Any

import ctranslate2
import numpy as np

from slotgauge._members.pretrained.centring import centre
from slotgauge._members.pretrained.checkpoint import Checkpoint
from slotgauge._members.pretrained.pieces import MOST_PIECES_OF_A_WORD, Batch, Pieces
from slotgauge._members.pretrained.weights import BertWeights, Floats, tokeniser_of
from slotgauge._members.quick_import import import_without

# A model is centred on a fixed text, so that a sentence's vectors depend on no other sentence.
_ANY_TEXT = (
    "When the ferry from Oslo was late again on 3 March, two of its passengers asked the harbour "
    "office to book them a cheap room and to play some music while they waited"
)


class QuickEncoder:
    def __init__(
        self,
        checkpoint: Checkpoint,
        layers: int,
        words: Sequence[str],
        longest_word: int = MOST_PIECES_OF_A_WORD,
        precision: str = "int8",
    ) -> None:
        weights = BertWeights(checkpoint)
        tokeniser = tokeniser_of(checkpoint)
        self.pieces = Pieces(words, tokeniser, checkpoint.longest_window, longest_word)
        sample = tokeniser.encode(_ANY_TEXT).ids[: checkpoint.longest_window]
        self._ids = np.union1d(self.pieces.ids_used, sample)
        vectors = weights.piece_vectors(self._ids)
        model = _model(weights, vectors, layers, vectors[np.searchsorted(self._ids, sample)])
        model.validate()
        model.optimize(precision)
        threads = int(os.environ.get("OMP_NUM_THREADS", 0))
        with tempfile.TemporaryDirectory() as folder:
            model.save(folder)
            self._encoder = ctranslate2.Encoder(folder, intra_threads=threads)
        self.width: int = checkpoint.config["hidden_size"]

    def states(self, batch: Batch) -> Floats:
        rows = zip(np.searchsorted(self._ids, batch.ids), batch.is_piece, strict=True)
        output = self._encoder.forward_batch([ids[is_piece].tolist() for ids, is_piece in rows])
        return np.array(output.last_hidden_state)


def _model(weights: BertWeights, piece_vectors: Floats, layers: int, sample: Floats) -> Any:
    """Describe the model in CTranslate2's terms, with only the pieces that the corpus has."""
    specs, config = import_without("ctranslate2.specs", ["torch"]), weights.checkpoint.config
    encoder = specs.TransformerEncoderSpec(
        min(layers, config["num_hidden_layers"]),
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = piece_vectors
    encoder.position_encodings.encodings = weights.position_vectors()

    def linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def normalisation(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    normalisation(encoder.layernorm_embedding, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        name, attention = f"encoder.layer.{number}", layer.self_attention
        parts = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        linear(attention.linear[0], *parts)
        linear(attention.linear[1], f"{name}.attention.output.dense")
        normalisation(attention.layer_norm, f"{name}.attention.output.LayerNorm")
        linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{name}.output.dense")
        normalisation(layer.ffn.layer_norm, f"{name}.output.LayerNorm")
    sample = sample + encoder.position_encodings.encodings[: len(sample)]
    centre(encoder, sample, config["num_attention_heads"], weights.checkpoint.epsilon)

    model = specs.TransformerEncoderModelSpec(encoder)
    model.register_vocabulary([str(number) for number in range(len(piece_vectors))])
    model.config.unk_token = "0"  # it is never needed, since pieces are given by number
    model.config.layer_norm_epsilon = weights.checkpoint.epsilon
    return model
