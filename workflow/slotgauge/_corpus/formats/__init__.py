"""One module a format, each with `recognises(source)` and `read(source)`."""

# In the order in which they are tried. `columns` takes whatever is left.
FORMATS = (
    "seq",
    "snips",
    "m2m",
    "bos-eos",
    "columns",
)
