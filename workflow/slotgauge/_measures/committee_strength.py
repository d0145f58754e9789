"""Below this best F1 or accuracy, a committee is too weak to judge a corpus or its labels."""

LEAST_SCORE = 60
