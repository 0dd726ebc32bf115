"""The map on screen: terrain, tokens and what is drawn over them. It serves the builder and the fight."""
