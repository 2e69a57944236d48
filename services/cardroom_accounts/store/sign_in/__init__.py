"""How players get into their accounts, and how their devices stay signed in."""
