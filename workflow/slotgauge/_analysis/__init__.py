"""The measurements of an audit. Nothing here reads or writes a file."""
