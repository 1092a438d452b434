"""The terminal: a shell's command line, the prompt and scripts."""
