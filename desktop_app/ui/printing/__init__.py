"""The print dialog, its preview, and the way to the system's printers."""
