"""The games' rules: a folder for each game, `kit` for what they share, `registry` to load one."""
