"""The command line. Only opening the window loads Qt."""
