"""The requests that write no entry: questions, and the upkeep of a campaign.

Each is a class. Its docstring is its help, its `option(...)` fields are its options, and `answer`
works out the answer through the public API.
"""
