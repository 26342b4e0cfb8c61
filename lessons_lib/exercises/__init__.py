"""Exercises and concept questions: one module for each notebook."""
