"""What the service asks of other services, and hears from them."""
