"""The master: a duel solved in every kind of blow and every choice of weapon, and his play of it.

`arms` and `numbers` take what they need from the engine, `table` solves, `duel` plays one position by the
solution, and `ends` follows that play to the odds. `reading` finds the position in a real fight.
"""
