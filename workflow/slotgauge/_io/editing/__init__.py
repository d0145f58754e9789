"""What the formats' editors share: changes, and edits that touch no other byte of a file."""
