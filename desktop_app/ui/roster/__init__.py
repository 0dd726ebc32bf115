"""The Fighters page: the roster, and the editor beside it."""
