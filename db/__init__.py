"""The library's SQLite file: its tables, migrations and backups. It knows nothing of fighters or rules."""
