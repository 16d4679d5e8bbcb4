"""Work to take away: a table, a script and a worked solution. Names in them stay text."""
