"""The columns of the tables of suspects. Reading one should not import what ranks them."""

_OF_BOTH = ["similar", "precedents", "conflict", "copies"]
SUSPECT_COLUMNS = [
    *("split", "utterance", "start", "end", "reference", "proposed", "reason", "score", "text"),
    *("unseen", "proposed_tags", "proposed_spans", *_OF_BOTH),
]
INTENT_SUSPECT_COLUMNS = ["split", "utterance", "reference", "proposed", "score", "text", *_OF_BOTH]
