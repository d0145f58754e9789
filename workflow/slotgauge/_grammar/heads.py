"""Which words may be a head. A stoplist stands in for the paper's rule that it be a noun."""

_NOT_HEADS = """
    a about all also am an and any are at available be by can could d do does find for from get
    give have hello hi i id im in information interested is it just kind kinds know let like list
    ll looking m may me my need now of okay on please re s see show so some tell that the there
    this to type types us ve want we what whats which will wish with would you your
"""
_STOPLIST = frozenset(_NOT_HEADS.split())


def may_be_head(token: str) -> bool:
    return token.isalnum() and token not in _STOPLIST
