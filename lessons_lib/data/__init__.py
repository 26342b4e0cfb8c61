"""The bundled tables."""
