"""The one door for clients: authentication, limits, connections and fan-out. It stores nothing."""
