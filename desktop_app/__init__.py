"""Tiltyard: fighters, gear and practice fights for the table."""
