"""`check` as a gate: which findings fail it, against which baseline, and what it must see."""
