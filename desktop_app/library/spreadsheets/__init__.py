"""Gear and rosters as CSV, TSV, xlsx and ods tables."""
