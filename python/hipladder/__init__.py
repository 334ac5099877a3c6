"""sort, argsort and top_k on the GPU, for the arrays of PyTorch, CuPy, JAX and NumPy.

Each works along the last axis, leaves its input as it was, and returns the caller's kind of array.
NaNs are greater than every number, and -0.0 equals 0.0.
"""

# Where mypy does not see NumPy, the first of two overloads seems to match every array.
# mypy: disable-error-code=misc

from __future__ import annotations

import functools
import operator
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar, overload

if TYPE_CHECKING:
    from collections.abc import Callable

    import numpy as np
    from numpy.typing import NDArray

    _Array = TypeVar("_Array")
    _Key = TypeVar("_Key", bound=np.generic)

__all__ = ["argsort", "platform", "sort", "top_k"]


@functools.cache
def _runner() -> Callable[[str, Any, int | None, bool], tuple[Any, Any]]:
    # The first call loads HIP, so that we share the copy that PyTorch may have loaded by then.
    from ._arrays import run

    return run


def platform() -> str:
    """What the package was built for: "amd", "nvidia" or "cpu"."""
    from ._native import PLATFORM

    return PLATFORM


def sort(x: _Array, *, descending: bool = False) -> _Array:
    """A sorted copy of `x`."""
    keys: _Array = _runner()("sort", x, None, descending)[0]
    return keys


@overload
def argsort(x: NDArray[_Key], *, descending: bool = ...) -> NDArray[np.int64]: ...
@overload
def argsort(x: _Array, *, descending: bool = ...) -> _Array: ...
def argsort(x: Any, *, descending: bool = False) -> Any:
    """The int64 indices that sort `x`. Equal keys stay in index order, in either direction."""
    return _runner()("argsort", x, None, descending)[1]


@overload
def top_k(
    x: NDArray[_Key], k: SupportsIndex, *, descending: bool = ...
) -> tuple[NDArray[_Key], NDArray[np.int64]]: ...
@overload
def top_k(x: _Array, k: SupportsIndex, *, descending: bool = ...) -> tuple[_Array, _Array]: ...
def top_k(x: Any, k: SupportsIndex, *, descending: bool = True) -> tuple[Any, Any]:
    """The k largest keys, largest first, and their indices. With descending=False, the smallest.

    Of equal keys, the one with the lower index comes first.
    """
    return _runner()("top_k", x, operator.index(k), descending)
