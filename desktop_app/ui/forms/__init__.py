"""Forms for the sheets and gear of each ruleset, and the parts that they are made of."""
