"""The shapes on which the library races PyTorch."""

from typing import NamedTuple

from torch_spreads import SPREADS


class Job(NamedTuple):
    group: str
    dtype: str
    rows: int
    length: int
    k: int = 0  # With none, the job is an argsort.
    use: str = ""
    spread: str = ""  # With none, floats are normal and integers random.

    @property
    def call(self) -> str:
        return "top_k" if self.k else "argsort"

    @property
    def name(self) -> str:
        name = f"{self.group}/{self.call}/{self.dtype}/{self.rows}/{self.length}"
        return "/".join([name, *(str(part) for part in (self.k, self.spread) if part)])


MOST_KEYS = 2**26
DTYPES = ("f32", "bf16", "i64")
TOP_K_DTYPES = ("f32", "bf16")
GRID_ROWS = (1, 16, 256, 4096)

# Those that library_bench runs too.
BASIC = [
    *(Job("basic", "f32", MOST_KEYS // n, n) for n in (32, 128, 256, 1024, 4096, 16384)),
    Job("basic", "f32", 1, 131072, 50),
    Job("basic", "f32", 1, 2**24, 100),
    Job("basic", "f32", 64, 131072, 50),
    Job("basic", "f32", 1024, 131072, 50),
    Job("basic", "f32", 4096, 16384, 32),
    Job("basic", "f32", 4096, 16384, 256),
    Job("basic", "f32", 262144, 256, 8),
]

PROGRAMS = [
    Job("programs", "f32", 1, 1_000_000, use="a column"),
    Job("programs", "f32", 1, 50_000_000, use="a column"),
    Job("programs", "f32", 100, 500_000, use="columns"),
    Job("programs", "i64", 1, 4_000_000, use="ids"),
    Job("programs", "bf16", 16_384, 4096, use="ranks"),
    Job("programs", "f32", 1, 151_936, use="top-p sampling"),
    Job("programs", "f32", 64, 128_256, use="top-p sampling"),
    Job("programs", "bf16", 256, 128_256, use="top-p sampling"),
    Job("programs", "f32", 64, 131_072, 2048, "sparse attention"),
    Job("programs", "f32", 16, 200_000, 6000, "box proposals"),
    Job("programs", "f32", 1, 50_000_000, 500_000, "pruning"),
]

REAL_LENGTHS = (100_000, 1_000_000, 4_000_000, 10_000_000, 50_000_000)
REAL_KS = (100, 10_000)
REAL = [
    Job("real", spread.dtype, 1, length, k, spread=name)
    for name, spread in SPREADS.items()
    for length in REAL_LENGTHS
    for k in (0, *REAL_KS)
]


def grid_lengths(rows: int) -> list[int]:
    """Every other one is a power of two. The rest are just past one, or well between two."""
    lengths = ((2**bits, 2**bits + 1, 2**bits, 2**bits * 4 // 3)[bits % 4] for bits in range(8, 27))
    return [length for length in lengths if rows * length <= MOST_KEYS]


def grid_ks(length: int) -> dict[str, int]:
    """By name. The grid leaves out those that the length does not exceed."""
    fixed = {str(k): k for k in (8, 64, 256, 512, 2048, 8192)}
    return fixed | {"length / 8": length // 8, "length / 2": length // 2}


def grid() -> list[Job]:
    """The jobs of one input stand together."""
    jobs = []
    for rows in GRID_ROWS:
        for length in grid_lengths(rows):
            for dtype in DTYPES:
                ks = set(grid_ks(length).values()) if dtype in TOP_K_DTYPES else set()
                jobs += [
                    Job("grid", dtype, rows, length, k) for k in [0, *sorted(ks)] if k < length
                ]
    return jobs


GRID = grid()
