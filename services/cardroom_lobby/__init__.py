"""The lobby: the games on offer, the list of tables, invitations, and the way to a chair."""
