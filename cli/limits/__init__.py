"""What keeps one user of a server or a bot from holding up the others."""
