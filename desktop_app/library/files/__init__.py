"""The Tiltyard file: what it holds, and how it is read and written. Nothing here opens the database."""
