"""A module for each kind of step, with its `KIND`, and `steps(case)` to test for it.

benchmarks/advice.py plants the cause of each, and a kind that fails there is to be deleted.
"""
