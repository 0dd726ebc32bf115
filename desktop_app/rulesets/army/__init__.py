"""Army Combat: the fate of named fighters in a mass battle, phase by phase."""
