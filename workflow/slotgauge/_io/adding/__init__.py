"""Making room for new utterances in a user's file.

Each is written like one that is there, the pattern: with its own words, the pattern's intent and
no span. The editors that correct labels then give it its own.
"""
