from .clouds import heights_and_weights, leaves, three_patches
from .plants import plant_study
from .tasting import tasting_study

__all__ = ["heights_and_weights", "leaves", "plant_study", "tasting_study", "three_patches"]
