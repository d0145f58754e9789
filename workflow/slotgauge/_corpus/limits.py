"""The largest input that is accepted. docs/formats.md states these numbers."""

MAX_FILE_BYTES = 256 * 2**20
MAX_UTTERANCE_WORDS = 2000
MAX_SLOTS = 500
MAX_NESTING = 64
