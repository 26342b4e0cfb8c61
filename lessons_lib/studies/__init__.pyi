from .clouds import heights_and_weights, leaves

__all__ = ["heights_and_weights", "leaves"]
