"""Stored fights: starting and playing them, the worked examples, and what follows a fight."""
