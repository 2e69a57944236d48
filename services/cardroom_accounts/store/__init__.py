"""The SQL, a file for each noun."""
