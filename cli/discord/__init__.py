"""The Discord bot, on discord.py. Only `wreck discord` imports it."""
