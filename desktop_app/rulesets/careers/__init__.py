"""What the rulesets do alike outside a fight: making a fighter, his purse and journal, and the aftermath."""
