"""The tactics `veteran`.

He weighs everything by its *toll*: the share of a foe that one attack is worth, on the way to putting him
out. A toll of 0.1 means ten attacks. What he compares is mostly his toll over his foe's.
"""
