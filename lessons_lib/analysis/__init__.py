"""The numbers behind the course. Nothing here draws."""
