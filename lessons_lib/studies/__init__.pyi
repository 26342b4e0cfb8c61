from .clouds import heights_and_weights, leaves, three_patches
from .plants import plant_study
from .ranks import mystery, planted
from .tasting import tasting_study

__all__ = [
    "heights_and_weights",
    "leaves",
    "mystery",
    "plant_study",
    "planted",
    "tasting_study",
    "three_patches",
]
