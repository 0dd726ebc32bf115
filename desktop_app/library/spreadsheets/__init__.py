"""Gear and rosters as tables: CSV, TSV, xlsx, ods and stat blocks, our own and other people's."""
