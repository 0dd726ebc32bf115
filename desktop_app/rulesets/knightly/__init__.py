"""Knightly: opposed d20 rolls, injuries and first aid."""
