"""Gong Zhu: take tricks, dodge the pig and the hearts, and catch the sheep."""
