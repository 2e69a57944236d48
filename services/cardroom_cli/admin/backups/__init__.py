"""A backup is a zip file: a manifest, and either each service's SQLite file or one dump."""
