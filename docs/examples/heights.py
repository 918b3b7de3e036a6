"""Gets a world's heights as a NumPy array: python3 heights.py [PATH_OF_THE_LIBRARY]"""

import ctypes
import json
import sys

import numpy as np
import numpy.typing as npt


def load(path: str) -> ctypes.CDLL:
    library = ctypes.CDLL(path)
    library.comarca_open.argtypes = [ctypes.c_char_p]
    library.comarca_open.restype = ctypes.c_void_p
    library.comarca_last_error.restype = ctypes.c_char_p
    library.comarca_close.argtypes = [ctypes.c_void_p]
    library.comarca_sample_heights.argtypes = [
        ctypes.c_void_p,
        *[ctypes.c_double] * 3,
        *[ctypes.c_int] * 2,
        np.ctypeslib.ndpointer(np.float32, flags="C_CONTIGUOUS"),
    ]
    return library


def heights(
    library: ctypes.CDLL, recipe: dict[str, object], spacing: float, samples: int
) -> npt.NDArray[np.float32]:
    """Metres, by row and column from the north-west corner."""
    metres = np.empty((samples, samples), np.float32)
    world = library.comarca_open(json.dumps(recipe).encode())
    try:
        if not world or library.comarca_sample_heights(world, 0, 0, spacing, samples, samples, metres):
            raise RuntimeError(library.comarca_last_error().decode())
    finally:
        library.comarca_close(world)
    return metres


if __name__ == "__main__":
    comarca = load(sys.argv[1] if len(sys.argv) > 1 else "libcomarca.so.0")
    land = heights(comarca, {"version": 3, "seed": 7}, spacing=16, samples=257)
    print(f"{land.shape[1]} x {land.shape[0]} samples, highest {land.max():.2f} m")
