"""The packed nodes of a stored fight, as plain data in any released version."""
