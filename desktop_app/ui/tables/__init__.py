"""The window in which a table or some stat blocks are explained, previewed and imported."""
