"""Stepping through segments: questions, events and history. Knows no ruleset, and no grid."""
