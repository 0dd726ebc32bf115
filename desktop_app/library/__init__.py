"""Typed fighters, gear, encounters and fights, in the database and in files."""
