"""Below these best scores, a committee is too weak to judge a corpus or its labels."""

LEAST_SCORES = {"f1": 60, "accuracy": 60}
