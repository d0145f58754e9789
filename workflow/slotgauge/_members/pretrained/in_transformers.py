"""A frozen encoder of any other family. Only this module needs the extra `encoder`."""

from collections.abc import Sequence

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from slotgauge._errors import SlotgaugeError
from slotgauge._members.pretrained.checkpoint import ADVICE, Checkpoint
from slotgauge._members.pretrained.pieces import Batch, Pieces


class TransformersEncoder:
    def __init__(
        self, checkpoint: Checkpoint, layers: int, words: Sequence[str], longest_word: int
    ) -> None:
        self._checkpoint = checkpoint
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        folder, safely = checkpoint.folder, {"trust_remote_code": False, "local_files_only": True}
        try:
            config = transformers.AutoConfig.from_pretrained(folder, **safely)
            config.num_hidden_layers = min(layers, config.num_hidden_layers)
            # A configuration may name kernels, which are code that would come from the hub.
            config._attn_implementation = config._experts_implementation = None
            tokeniser = transformers.AutoTokenizer.from_pretrained(folder, **safely)
            self._model = transformers.AutoModel.from_pretrained(
                folder, config=config, use_safetensors=True, dtype=torch.float32, **safely
            ).eval()
        except Exception as error:  # each family fails in its own way
            raise self._refusal(error) from error
        if not hasattr(tokeniser, "backend_tokenizer"):
            problem = f"its {type(tokeniser).__name__} does not run in the tokenizers library."
            raise checkpoint.error(f"{problem} {ADVICE}")
        window = min(checkpoint.longest_window, tokeniser.model_max_length)
        self.pieces = Pieces(words, tokeniser.backend_tokenizer, window, longest_word)
        self.width: int = config.hidden_size

    def states(self, batch: Batch) -> NDArray[np.float32]:
        ids, mask = torch.from_numpy(batch.ids), torch.from_numpy(batch.is_piece).long()
        try:
            with torch.inference_mode():
                return self._model(input_ids=ids, attention_mask=mask).last_hidden_state.numpy()
        except (ValueError, TypeError, AttributeError, IndexError) as error:
            raise self._refusal(error) from error

    def _refusal(self, error: Exception) -> SlotgaugeError:
        cause = " ".join(str(error).split())
        return self._checkpoint.error(f"transformers says {cause!r:.200}. {ADVICE}")
