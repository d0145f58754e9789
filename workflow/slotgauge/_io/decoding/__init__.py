"""From labels as files write them, in tags or offsets, to utterances with spans."""
