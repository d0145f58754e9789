"""The largest input that is accepted. docs/formats.md states these numbers.

A file within all of them is read in under 8 GB, as benchmarks/memory.py shows.
"""

MAX_FILE_BYTES = 64 * 2**20
FILE_LIMIT = f"{MAX_FILE_BYTES // 2**20} MiB"
# Each line, word, JSON object or YAML node costs far more memory than its bytes.
MAX_PIECES = 4_000_000
MAX_UTTERANCES = 1_000_000
MAX_UTTERANCE_WORDS = 2000
MAX_MESSAGE_CHARACTERS = 5000  # in traffic. A longer one is counted and left out.
MAX_COLUMNS = 2000
MAX_SPANS_ON_A_WORD = 64
MAX_SLOTS = 500
MAX_INTENTS = 1000  # in an audit. Each different set of intents counts as one.
MAX_NESTING = 64
MAX_ALIAS_CHARACTERS = 1_000_000
MAX_SHEET_ROWS = 200_000
