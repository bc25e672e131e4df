"""numba, with a cache that is safe to trust. Importing this module does not import numba."""

import hashlib
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, cast

from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])


def _shapes_code(path: Path) -> bool:
    """Whether a module holds compiled functions, or says that numba builds its contents into them."""
    source = path.read_bytes()
    return b"@jit" in source or b"numba builds" in source


@cache
def cache_folder() -> Path:
    """One folder per version of all the compiled code: numba alone misses an edit to a callee in another file."""
    numba = find_spec("numba")
    stamp = hashlib.sha256(sys.version.encode())
    compiled = [path for path in sorted(Path(__file__).parent.rglob("*.py")) if _shapes_code(path)]
    for path in [*compiled, Path(numba.origin)] if numba and numba.origin else compiled:
        # numba discards its own entries when a path or a time changes, so they are part of the version.
        stamp.update(ascii((str(path), path.stat().st_mtime_ns)).encode())
    folder = user_cache_path("marginlab", appauthor=False) / stamp.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return Path(tempfile.mkdtemp(prefix="marginlab-"))
    return folder


# Options for @jit, which numba builds into the code. A lean function allocates nothing, so it need not count references
# to arrays, and it may fuse a multiplication with an addition. An inner one is also called from compiled code only.
LEAN: dict[str, Any] = {"_nrt": False, "fastmath": {"contract"}}
INNER: dict[str, Any] = LEAN | {"no_cpython_wrapper": True, "cache": False}


def jit(signature: str | None = None, /, **options: Any) -> Callable[[Function], Function]:
    """Compile a function to run without the GIL. Modules that use @jit are imported only when first needed."""
    import numba

    numba.config.CACHE_DIR = str(cache_folder())
    defaults = {"nogil": True, "cache": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    return cast("Callable[[Function], Function]", numba.njit(signature, **defaults | options))
