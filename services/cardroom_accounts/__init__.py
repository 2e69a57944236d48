"""Players, their sessions, profiles, backups and card looks."""
