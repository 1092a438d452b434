"""Building the public answers, and their sentences, from the read model."""
