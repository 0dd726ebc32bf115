"""The view of an Army Combat battle."""
