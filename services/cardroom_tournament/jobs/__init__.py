"""What goes on beside the calls: time, and other services' feeds."""
