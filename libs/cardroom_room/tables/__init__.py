"""Tables as other services know them: their ids, their hosts, and what their feeds show."""
