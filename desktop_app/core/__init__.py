"""Dice, scores and their terms, units, and what every sheet has in common."""
