"""One module a format, each with `recognises(source)` and `read(source)`."""

# In the order in which they are tried. `columns` takes whatever text is left.
FILE_FORMATS = ("brat", "spacy", "seq")
RECORD_FORMATS = (
    "rasa-json",
    "massive",
    "slurp",
    "token-lists",
    "sgd",
    "m2m",
    "label-studio",
    "doccano",
    "snips",
)
TEXT_FORMATS = (
    "rasa",
    "rasa-markdown",
    "webanno",
    "conllu",
    "bos-eos",
    "tagged-lines",
    "rows",
    "table",
    "columns",
)
FORMATS = (*FILE_FORMATS, *RECORD_FORMATS, *TEXT_FORMATS)
