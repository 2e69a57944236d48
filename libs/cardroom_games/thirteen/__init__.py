"""Thirteen Cards: set three poker rows, and compare them with everyone else's."""
