"""The Armory page."""
