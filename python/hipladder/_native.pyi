"""The compiled half of the package. It takes addresses on trust, so it is not for other callers."""

import enum

PLATFORM: str

class Call(enum.Enum):
    sort = 0
    argsort = 1
    top_k = 2

class Job:
    def __init__(
        self,
        call: Call,
        dtype: str,
        rows: int,
        length: int,
        k: int,
        descending: bool,
        index_bytes: int,
        /,
    ) -> None: ...
    def scratch_bytes(self) -> int: ...
    def enqueue(
        self, source: int, keys: int, indices: int, scratch: int, device: int, stream: int, /
    ) -> None: ...
    def run_from_host(self, source: int, keys: int, indices: int, /) -> None: ...

def locate(capsule: object, /) -> tuple[int, int]:
    """The address and the device of a contiguous DLPack array on this platform's GPU."""

def synchronize(device: int, /) -> None: ...
