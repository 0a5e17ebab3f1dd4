"""Writing a file without harm to an older one."""

import contextlib
import os
import secrets
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO


@contextlib.contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file, which takes the place and the permissions of any older one once it is whole."""
    older = os.stat(path) if os.path.exists(path) else None
    if older and not stat.S_ISREG(older.st_mode):
        # A pipe or a device is written to, never replaced.
        with open(path, "wb") as file:
            yield file
        return
    target = Path(path).resolve()
    partial = target.with_name(f"{target.name[:50]}.{secrets.token_hex(8)}.partial")
    mode = 0o600 if older else 0o666
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if older:
                # Not every user may choose an owner, and not every file system has them.
                with contextlib.suppress(OSError):
                    os.fchown(file.fileno(), -1, older.st_gid)
                    os.fchown(file.fileno(), older.st_uid, -1)
                with contextlib.suppress(OSError):
                    os.fchmod(file.fileno(), stat.S_IMODE(older.st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
