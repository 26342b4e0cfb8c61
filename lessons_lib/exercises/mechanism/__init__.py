"""How exercises are checked, hinted at and solved, and how concept questions are shown."""
