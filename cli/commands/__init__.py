"""The commands. `cli.app` imports each module when one of its commands is used."""
