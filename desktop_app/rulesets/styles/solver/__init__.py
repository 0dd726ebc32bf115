"""Exact odds, and perfect play, for two who fight each other alone.

A *turn* says how they stand at the start of a segment: it is 2 × close + holder, where close is 1 in close
combat and 0 in a duel, and the holder of the initiative is 0 for the first of them and 1 for the second.
Wounds only grow, so each pair of wound totals is solved once, from those that can follow it.
"""
