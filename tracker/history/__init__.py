"""The whole log as a `jsonl` file: writing one, and starting a campaign from one."""
