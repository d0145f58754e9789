"""What can be learnt of a corpus without training: leaks, conflicts and how to split it."""
