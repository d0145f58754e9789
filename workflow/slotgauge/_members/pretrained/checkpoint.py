"""A pretrained model's folder, and what its configuration says about how to run it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from slotgauge._errors import SlotgaugeError
from slotgauge._files import read_json

ALL_LAYERS = 1000  # more than any model has

# These have BERT's layers. Those of RoBERTa's kind number their positions from after the padding.
_LIKE_BERT = ("bert", "distilbert")
_LIKE_ROBERTA = ("roberta", "xlm-roberta", "camembert")
_DISTILBERT_NAMES = {
    "hidden_size": "dim",
    "num_hidden_layers": "n_layers",
    "num_attention_heads": "n_heads",
    "hidden_act": "activation",
}
_UNUSABLE_MODELS = {
    "gpt2": "GPT-2 is no encoder: a word's vector would not see the words after it",
    "xlnet": "XLNet has no fixed number of positions to cut long sentences by",
    "longformer": "Longformer's layers cannot be run apart",
}
# They split words with code of their own, so a tokenizer.json beside them gives other pieces.
_UNUSABLE_TOKENISERS = ("BertweetTokenizer", "PhobertTokenizer", "BertJapaneseTokenizer")
_LONGEST_WINDOW = 256
_INDEX = "model.safetensors.index.json"
ADVICE = "Choose one of BERT's family, such as FacebookAI/roberta-base."


@dataclass(frozen=True)
class Checkpoint:
    name: str  # as the user gave it
    folder: Path
    revision: str | None = None  # a commit of the hub; a folder has none

    @cached_property
    def config(self) -> dict[str, Any]:
        """config.json, under the names that BERT uses."""
        if not (self.folder / "config.json").is_file():
            raise self.error("it has no config.json. Give a model's hub name or its folder.")
        config = self._json("config.json")
        if config.get("model_type") == "distilbert":
            return config | {name: config[own] for name, own in _DISTILBERT_NAMES.items()}
        return config

    @property
    def is_of_berts_family(self) -> bool:
        """Any other model needs `transformers` and torch."""
        return (
            self.config.get("model_type") in (*_LIKE_BERT, *_LIKE_ROBERTA)
            and self.config.get("hidden_act") == "gelu"
            and self.config.get("position_embedding_type", "absolute") == "absolute"
            and not self.config.get("is_decoder")
            and (self.folder / "tokenizer.json").is_file()
        )

    @property
    def first_position(self) -> int:
        is_like_roberta = self.config.get("model_type") in _LIKE_ROBERTA
        return self.config.get("pad_token_id", 1) + 1 if is_like_roberta else 0

    @property
    def epsilon(self) -> float:
        return self.config.get("layer_norm_eps", 1e-12)

    @property
    def longest_window(self) -> int:
        """The most pieces that go through the model together."""
        return min(_LONGEST_WINDOW, self.config.get("max_position_embeddings", 512) - 2)

    @property
    def weight_files(self) -> list[Path]:
        """One file, or the shards of one."""
        shards = self._json(_INDEX).get("weight_map", {}).values()
        return [self.folder / name for name in sorted(set(shards)) or ["model.safetensors"]]

    @property
    def has_weights(self) -> bool:
        return all(path.is_file() for path in self.weight_files)

    def require_usable(self) -> None:
        """This needs only the small files, so it comes before the weights are downloaded."""
        if reason := _UNUSABLE_MODELS.get(self.config.get("model_type", "")):
            raise self.error(f"{reason}. {ADVICE}")
        self._require_own_safetensors()
        tokeniser = (self._json("tokenizer_config.json") | self.config).get("tokenizer_class")
        if tokeniser in _UNUSABLE_TOKENISERS:
            raise self.error(f"its {tokeniser} does not run in the tokenizers library. {ADVICE}")

    def _require_own_safetensors(self) -> None:
        """`transformers` would follow each of these to a pickle or to another model."""
        named = [path.name for path in self.weight_files]
        named.append(self.config.get("transformers_weights") or "model.safetensors")
        for name in named:
            if not (name.endswith(".safetensors") or name == _INDEX):
                raise self.error(f"its weights in {name!r} are a pickle, which is never loaded.")
        if (self.folder / "adapter_config.json").exists():
            raise self.error("it has an adapter for another model. Merge the two, and save that.")

    def error(self, problem: str) -> SlotgaugeError:
        return SlotgaugeError(f"could not load the encoder {self.name!r}: {problem}")

    def _json(self, name: str) -> dict[str, Any]:
        try:
            return dict(read_json(self.folder / name)) if (self.folder / name).is_file() else {}
        except (ValueError, TypeError) as error:
            raise self.error(f"its {name} is not a JSON object ({error}).") from error
