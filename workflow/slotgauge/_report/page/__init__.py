"""report.html: the verdict, the figures behind it, and the utterances that each figure counts."""
