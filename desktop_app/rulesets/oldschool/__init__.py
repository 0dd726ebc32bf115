"""Old School, and its variant Dexterity Count: a d20 against armor class. Both play with the same sheets."""
