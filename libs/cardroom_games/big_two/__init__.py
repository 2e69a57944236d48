"""Big Two: be the first to shed thirteen cards."""
