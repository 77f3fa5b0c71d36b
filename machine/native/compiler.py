"""Generated source to machine code, through numba's compiler and the cache."""

import ctypes
import hashlib
import inspect
import marshal
from typing import Any

import llvmlite
import numba
from numba.core.codegen import JITCPUCodegen
from numba.core.compiler_lock import global_compiler_lock

from machine.native import cache, lowering, runtime
from machine.native.code import Unsuitable
from machine.play import luck

_ENTRY = "play"


class Compiled:
    """The function `play` of a generated source. It runs without Python's lock, so threads use every core."""

    def __init__(self, source: str) -> None:
        try:
            self._load(source)
        except (AttributeError, TypeError) as failure:
            raise Unsuitable(
                f"numba {numba.__version__} does not fit ({failure}); the extra `fast` has one that does"
            ) from None

    def _load(self, source: str) -> None:
        codegen: Any = JITCPUCodegen("cardmachine")  # type: ignore[no-untyped-call]
        source = inspect.getsource(runtime) + source
        decisive = source, *map(inspect.getsource, (lowering, luck)), numba.__version__, llvmlite.__version__
        key = hashlib.sha256(repr((decisive, codegen.magic_tuple())).encode()).hexdigest()
        with global_compiler_lock:
            if stored := cache.fetch(key):
                self._library = codegen.unserialize_library(marshal.loads(stored))
            else:
                self._library = _library(codegen, source)
                cache.store(key, marshal.dumps(self._library.serialize_using_object_code()))
            address = self._library.get_pointer_to_function(_ENTRY)
        self._function = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(address)

    def __call__(self, words: Any) -> bool:
        """Play the games that the array asks for, and say whether all were played."""
        return bool(self._function(words.ctypes.data) != lowering.GAVE_UP)


def _library(codegen: Any, source: str) -> Any:
    library = codegen.create_library(_ENTRY)
    library.enable_object_caching()
    module = library.create_ir_module(_ENTRY)
    lowering.Lowering(module, source, _can_deposit(codegen)).function(_ENTRY).compiled.linkage = ""
    library.add_ir_module(module)
    library.finalize()
    return library


def _can_deposit(codegen: Any) -> bool:
    triple, _, features = codegen.magic_tuple()
    return triple.startswith("x86_64") and "+bmi2" in features.split(",")
