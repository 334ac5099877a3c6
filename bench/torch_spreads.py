"""Keys as programs have them: they repeat, crowd together, and use few of their bits."""

from collections.abc import Callable
from math import inf, nan
from typing import Any, NamedTuple


class Draws(NamedTuple):
    """Tensors with one entry for each key."""

    place: Any
    uniform: Any  # Above 0, and at most 1.
    normal: Any

    def below(self, limit: int) -> Any:
        return (self.uniform * limit).ceil().long() - 1


class Spread(NamedTuple):
    dtype: str
    keys: Callable[[Draws], Any]


def tile_above_depth(d: Draws) -> Any:
    """The keys that Gaussian splatting sorts."""
    depth = 1 + 20 * (d.normal / 2**0.5).erf().abs()
    return d.below(8160) << 32 | depth.float().view(d.place.int().dtype)


SPREADS = {
    "256 ids": Spread("i64", lambda d: d.below(256)),
    "50,000 ids": Spread("i64", lambda d: d.below(50_000)),
    "page addresses": Spread("i64", lambda d: 2**40 + 4096 * d.below(60_000)),
    "256 ids and an outlier": Spread("i64", lambda d: d.below(256) + (d.place == 1001) * 2**50),
    "Zipf ids": Spread("i64", lambda d: (d.uniform**-2).clamp(max=2**62).floor()),
    "1000 hashed ids": Spread("i64", lambda d: d.below(1000) * 0x1E3779B97F4A7C15),
    "timestamps": Spread("i64", lambda d: 1_700_000_000 * 10**6 + 1000 * d.place + d.below(50_000)),
    "tile above depth": Spread("i64", tile_above_depth),
    "ratings": Spread("f32", lambda d: d.below(10) / 2 + 0.5),
    "prices": Spread("f32", lambda d: (d.normal + 3).exp().floor() + 0.99),
    "probabilities": Spread("f32", lambda d: (4 * d.normal).softmax(-1)),
    "84% zeros": Spread("f32", lambda d: (d.normal - 1).clamp(min=0)),
    "90% -inf": Spread("f32", lambda d: d.normal.masked_fill(d.uniform < 0.9, -inf)),
    "30% NaN": Spread("f32", lambda d: d.normal.masked_fill(d.uniform < 0.3, nan)),
}
