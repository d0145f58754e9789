"""The figures of an audit. Nothing here reads or writes a file."""
