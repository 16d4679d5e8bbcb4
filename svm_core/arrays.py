"""Names for the array types that the formulas use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Cost = float | Array  # C: one for all the points, or one for each

EPSILON = float(np.finfo(float).eps)
