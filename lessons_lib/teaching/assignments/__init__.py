"""Setting a practical, and what a student does with the handout."""
