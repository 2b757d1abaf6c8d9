"""Users' own games. These run in the user's process: the server never takes code."""
