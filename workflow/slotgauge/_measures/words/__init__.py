"""The paper's figures, which sort single words by their tags."""
