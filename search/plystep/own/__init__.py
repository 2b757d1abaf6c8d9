"""Users' own games and searches. These run in the user's process: the server never takes code."""
