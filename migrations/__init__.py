"""Alembic migrations, applied at start-up after a backup."""
