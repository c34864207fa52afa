"""Statements that call the high-level API, and what NumPy says that they give."""
