"""What the rulesets on the grid share."""
