"""Tests the installed package, with NumPy and with each of PyTorch, CuPy and JAX that is there."""

import ctypes
import importlib
import importlib.metadata
import importlib.util
import re
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from unittest import mock

import hipladder
import numpy as np
from hipladder import _arrays, _native

INTEGERS = [f"{sign}int{bits}" for bits in (8, 16, 32, 64) for sign in ("", "u")]
DTYPES = [*INTEGERS, "float16", "float32", "float64"]


def optional(name: str) -> Any:
    return importlib.import_module(name) if importlib.util.find_spec(name) else None


torch, cupy, jax = optional("torch"), optional("cupy"), optional("jax")
has_gpu = hipladder.platform() != "cpu"


def random_keys(shape: tuple[int, ...], dtype: str = "float32") -> Any:
    """Keys from the type's whole range, with ties. Floats include NaNs, infinities and zeros."""
    random = np.random.default_rng(1)
    count = int(np.prod(shape)) // 2 + 8
    pool = np.frombuffer(random.bytes(8 * count), dtype)[:count].copy()
    if pool.dtype.kind == "f":
        pool[:6] = [np.nan, -np.nan, np.inf, -np.inf, 0.0, -0.0]
    return random.choice(pool, shape)


def stable_order(keys: Any, descending: bool) -> Any:
    if not descending:
        return np.argsort(keys, kind="stable")
    return keys.shape[-1] - 1 - np.argsort(keys[..., ::-1], kind="stable")[..., ::-1]


class Arrays(unittest.TestCase):
    """What holds for every kind of array, here for NumPy's."""

    index_type = "int64"

    def make(self, keys: Any) -> Any:
        return keys

    def read(self, array: Any) -> Any:
        return np.array(array)

    def expect(self, x: Any, result: Any, expected: Any, dtype: str) -> None:
        self.assertIsInstance(result, type(x))
        self.assertEqual(getattr(result, "device", None), getattr(x, "device", None))
        found = self.read(result)
        self.assertEqual((found.shape, found.dtype.name), (expected.shape, dtype))
        with np.errstate(invalid="ignore"):  # Some of the NaNs are signalling.
            np.testing.assert_array_equal(found, expected)

    def check(self, x: Any, k: int) -> None:
        keys = self.read(x)
        for descending in (False, True):
            order = stable_order(keys, descending)
            ordered = np.take_along_axis(keys, order, -1)
            self.expect(x, hipladder.sort(x, descending=descending), ordered, keys.dtype.name)
            self.expect(x, hipladder.argsort(x, descending=descending), order, self.index_type)
            top, indices = hipladder.top_k(x, k, descending=descending)
            self.expect(x, top, ordered[..., :k], keys.dtype.name)
            self.expect(x, indices, order[..., :k], self.index_type)
        self.assertEqual(self.read(x).tobytes(), keys.tobytes(), "the input changed")

    def test_default_orders(self) -> None:
        x = self.make(np.array([2, 3, 1, 3], "int32"))
        results = [hipladder.sort(x), hipladder.argsort(x), *hipladder.top_k(x, np.int8(3))]
        expected = [[1, 2, 3, 3], [2, 0, 1, 3], [3, 3, 2], [1, 3, 0]]
        self.assertEqual([self.read(result).tolist() for result in results], expected)

    def test_every_type(self) -> None:
        for dtype in DTYPES:
            with self.subTest(dtype):
                self.check(self.make(random_keys((2, 3, 101), dtype)), 7)

    def test_rows_that_need_scratch(self) -> None:
        for dtype in ("int8", "float16", "float32", "int64"):
            with self.subTest(dtype):
                self.check(
                    self.make(random_keys((3_000_001 if has_gpu else 150_001,), dtype)), 5000
                )

    def test_views(self) -> None:
        x = self.make(random_keys((6, 50)))
        for view in (x.T, x[:, ::3], x[::2], x[1:, 1:], x[1, 1:], x[:, 4]):
            self.check(view, 3)

    def test_empty_arrays_and_extreme_k(self) -> None:
        for shape, k in [((0,), 0), ((3, 0), 0), ((0, 5), 2), ((1,), 1), ((2, 5), 0), ((2, 5), 5)]:
            with self.subTest(shape=shape, k=k):
                self.check(self.make(random_keys(shape)), k)

    def test_bad_arguments(self) -> None:
        x = self.make(random_keys((2, 5)))
        for k in (-1, 6, 2**70):
            self.assertRaisesRegex(ValueError, f"k is {k}, .* 5", hipladder.top_k, x, k)
        for not_integer in (2.0, None):
            self.assertRaises(TypeError, hipladder.top_k, x, not_integer)
        self.assertRaisesRegex(ValueError, "0-d", hipladder.sort, self.make(np.array(1, "int32")))

    def test_unsupported_types(self) -> None:
        for dtype in ("bool", "complex64"):
            with self.assertRaisesRegex(TypeError, f"cannot sort {dtype}") as raised:
                hipladder.sort(self.make(np.zeros(3, dtype)))
            self.assertLessEqual(
                {*DTYPES, "bfloat16"}, {*re.findall(r"\w+", str(raised.exception))}
            )

    def test_threads(self) -> None:
        keys = random_keys((8, 20_000), "int32")
        with ThreadPoolExecutor(4) as pool:
            results = list(pool.map(hipladder.sort, [self.make(row) for row in keys]))
        np.testing.assert_array_equal([self.read(result) for result in results], np.sort(keys))


class NumPyOnly(unittest.TestCase):
    def test_odd_layouts(self) -> None:
        x = random_keys((6, 50))
        read_only = np.frombuffer(x.tobytes(), x.dtype)
        misaligned = np.frombuffer(b"." + x.tobytes(), x.dtype, offset=1)
        swapped = x.astype(x.dtype.newbyteorder())
        for array in (
            x[::-1, ::-2],
            np.broadcast_to(x[0], (3, 50)),
            read_only,
            misaligned,
            swapped,
        ):
            Arrays().check(array, 4)

    def test_refused_inputs(self) -> None:
        self.assertRaisesRegex(TypeError, "NumPy, PyTorch.* not list", hipladder.sort, [2, 1])
        self.assertRaisesRegex(TypeError, "mask", hipladder.sort, np.ma.array([2, 1], mask=[0, 1]))
        for dtype in ("object", "U3", "datetime64[s]", "longdouble", "i4,i4"):
            self.assertRaisesRegex(TypeError, "supported types", hipladder.sort, np.zeros(2, dtype))


class Package(unittest.TestCase):
    def test_version_is_the_librarys(self) -> None:
        project = (Path(__file__).resolve().parents[2] / "CMakeLists.txt").read_text("utf-8")
        self.assertIn(f"hipladder VERSION {importlib.metadata.version('hipladder')} ", project)

    def test_types_are_shipped(self) -> None:
        for name in ("py.typed", "_native.pyi"):
            self.assertTrue(Path(hipladder.__file__).with_name(name).exists(), name)

    def test_array_of_another_platform(self) -> None:
        get_pointer = ctypes.pythonapi.PyCapsule_GetPointer
        get_pointer.argtypes = [ctypes.py_object, ctypes.c_char_p]
        get_pointer.restype = ctypes.c_size_t
        for platform, dlpack_device in {"nvidia": 2, "amd": 10}.items():
            x = np.zeros(3)
            capsule = x.__dlpack__()
            # In a DLTensor, the device follows the data pointer.
            ctypes.c_int32.from_address(get_pointer(capsule, b"dltensor") + 8).value = dlpack_device
            if platform == hipladder.platform():
                self.assertEqual(_native.locate(capsule), (x.ctypes.data, 0))
            else:
                advice = f"built for {hipladder.platform()}.*HIPLADDER_PLATFORM={platform}"
                self.assertRaisesRegex(RuntimeError, advice, _native.locate, capsule)

    def test_two_hip_runtimes(self) -> None:
        maps = "0-1 r-xp 0 8:1 7 /opt/rocm/lib/libamdhip64.so.7\n" * 2
        with mock.patch.object(Path, "read_text", return_value=maps):
            _arrays.require_one_hip("first")
        maps += "1-2 r-xp 0 8:1 8 /site/torch/lib/libamdhip64.so\n"
        with mock.patch.object(Path, "read_text", return_value=maps):
            self.assertRaisesRegex(RuntimeError, "so.7, /site", _arrays.require_one_hip, "second")

    @unittest.skipIf(has_gpu, "only the CPU runtime can take host memory for a device's")
    def test_the_path_of_device_arrays(self) -> None:
        x = random_keys((150_001,), "int16")
        before, indices = x.copy(), np.empty(x.shape, "int32")
        job, _ = _arrays.plan("argsort", x.shape, x.dtype, None, False, index_bytes=4)
        scratch = np.zeros(job.scratch_bytes() + 64, "uint8")
        job.enqueue(x.ctypes.data, 0, indices.ctypes.data, scratch.ctypes.data, 1, 0)
        _native.synchronize(1)
        np.testing.assert_array_equal(indices, stable_order(before, False))
        np.testing.assert_array_equal(x, before)
        self.assertFalse(scratch[-64:].any())


@unittest.skipUnless(torch, "needs PyTorch")
class TorchOnHost(Arrays):
    device = "cpu"

    def make(self, keys: Any) -> Any:
        return torch.tensor(keys, device=self.device)

    def read(self, array: Any) -> Any:
        return array.numpy(force=True).copy()

    def test_bfloat16(self) -> None:
        x = torch.randn(3, 1000, device=self.device).bfloat16()
        keys, indices = torch.sort(x, stable=True)
        self.assertTrue(torch.equal(hipladder.sort(x), keys))
        self.assertTrue(torch.equal(hipladder.argsort(x), indices))

    def test_lazy_views(self) -> None:
        numbers = torch.randn(4, 30, dtype=torch.complex64, device=self.device).conj()
        self.assertRaisesRegex(TypeError, "supported types", hipladder.sort, numbers)
        for view in (numbers.imag, torch._neg_view(numbers.real.contiguous())):
            self.assertTrue(view.is_neg())
            self.check(view, 3)
        self.check(numbers.real[0].expand(3, 30), 3)

    def test_gradients(self) -> None:
        x = torch.tensor([2.0, 3.0, 1.0], device=self.device, requires_grad=True)
        self.check(x, 2)
        weights = torch.tensor([1.0, 2.0, 4.0], device=self.device)
        (hipladder.sort(x) @ weights + 8 * hipladder.top_k(x, 1)[0]).backward()
        self.assertEqual(x.grad.tolist(), [2, 12, 1])
        with torch.no_grad():
            self.check(x, 2)

    def test_tensors_with_no_dense_memory(self) -> None:
        for x in (torch.ones(3, device=self.device).to_sparse(), torch.ones(3, device="meta")):
            self.assertRaisesRegex(TypeError, "dense tensors", hipladder.sort, x)


@unittest.skipUnless(has_gpu and torch and torch.cuda.is_available(), "needs PyTorch on a GPU")
class TorchOnGpu(TorchOnHost):
    device = "cuda"

    def test_a_graph_captures_the_calls(self) -> None:
        """A capture sees only its stream, and fails on a synchronisation or a hipMalloc."""
        x = torch.zeros(2, 500_000, device="cuda")[:, ::2]
        self.check(x, 9)
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            found = [
                hipladder.sort(x),
                hipladder.argsort(x),
                *hipladder.top_k(x, 9, descending=False),
            ]
        x.normal_()
        graph.replay()
        keys, indices = torch.sort(x, stable=True)
        self.assertTrue(all(map(torch.equal, found, [keys, indices, keys[:, :9], indices[:, :9]])))


@unittest.skipUnless(has_gpu and cupy, "needs CuPy on a GPU")
class CuPy(Arrays):
    def make(self, keys: Any) -> Any:
        return cupy.asarray(keys)

    def read(self, array: Any) -> Any:
        return array.get()

    def test_negative_strides(self) -> None:
        self.check(self.make(random_keys((6, 50)))[::-1, ::-2], 4)

    def test_a_graph_captures_the_call(self) -> None:
        keys = random_keys((250_000,), "int32")
        with cupy.cuda.Stream(non_blocking=True) as stream:
            x = cupy.zeros_like(self.make(keys))
            hipladder.argsort(x)  # The pool then has the blocks.
            stream.begin_capture()
            indices = hipladder.argsort(x)
            graph = stream.end_capture()
            x.set(keys)
            graph.launch(stream)
            np.testing.assert_array_equal(indices.get(), stable_order(keys, False))


@unittest.skipUnless(jax, "needs JAX")
class JaxOnHost(Arrays):
    backend = "cpu"

    def setUp(self) -> None:
        self.addCleanup(jax.config.update, "jax_enable_x64", jax.config.jax_enable_x64)
        jax.config.update("jax_enable_x64", True)

    def make(self, keys: Any) -> Any:
        return jax.device_put(keys, jax.devices(self.backend)[0])

    def test_without_x64(self) -> None:
        wide = self.make(random_keys((5,), "int64"))
        jax.config.update("jax_enable_x64", False)
        self.index_type = "int32"
        self.check(self.make(random_keys((3, 1000))), 5)
        self.assertRaisesRegex(TypeError, "jax_enable_x64", hipladder.sort, wide)

    def test_bfloat16(self) -> None:
        x = self.make(np.array([2, -1, 0.5], jax.numpy.bfloat16))
        self.assertEqual(hipladder.sort(x).tolist(), [-1, 0.5, 2])

    def test_tracers(self) -> None:
        self.assertRaisesRegex(TypeError, "jax.jit", jax.jit(hipladder.sort), self.make(np.ones(3)))


@unittest.skipUnless(has_gpu and jax and jax.default_backend() == "gpu", "needs JAX on a GPU")
class JaxOnGpu(JaxOnHost):
    backend = "gpu"


if __name__ == "__main__":
    unittest.main()
