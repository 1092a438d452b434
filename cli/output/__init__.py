"""Answers as text or JSON, and their printing."""
