"""A director's own game: casts typed in chat (casts.py), and board files (files.py)."""
