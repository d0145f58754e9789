"""One module a format, each with `recognises(source)` and `read(source)`."""

import os

# In the order in which they are tried. `columns` takes whatever text is left.
RECORD_FORMATS = (
    "rasa-json",
    "massive",
    "slurp",
    "token-lists",
    "m2m",
    "label-studio",
    "doccano",
    "snips",
)
TEXT_FORMATS = ("rasa", "bos-eos", "table", "columns")
FORMATS = ("seq", *RECORD_FORMATS, *TEXT_FORMATS)


def lists_names(labels: str) -> bool:
    """`--labels` is a file, or else the names themselves with commas between."""
    return "," in labels and not os.path.exists(labels)  # noqa: PTH110 (Path raises on long names)
