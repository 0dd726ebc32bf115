"""The rulesets, each in a folder of its own and listed in `registry`."""
