"""The explorer for a learner's own file."""
