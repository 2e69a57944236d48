"""Alembic revisions of a table service's database."""
