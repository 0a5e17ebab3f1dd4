"""One line on standard error that says how long work is going."""

import multiprocessing
import sys
import threading
import time

QUIET_SECONDS = 0.5
REDRAW_SECONDS = 0.2
BAR_WIDTH = 20


def someone_is_watching() -> bool:
    """Workers stay quiet, as their lines would overwrite each other."""
    if threading.current_thread() is not threading.main_thread() or multiprocessing.parent_process():
        return False
    in_notebook = type(sys.stderr).__module__.startswith(("ipykernel", "google.colab"))
    return in_notebook or (hasattr(sys.stderr, "isatty") and sys.stderr.isatty())


class Meter:
    """Shows nothing for short work, and leaves nothing behind."""

    def __init__(self, wanted: bool | None) -> None:
        self.wanted = someone_is_watching() if wanted is None else wanted
        self.started = time.monotonic()
        self.next_draw = self.started + QUIET_SECONDS
        self.drawn = 0

    def show(self, done: int, total: int | None, unit: str) -> None:
        if not self.wanted or (now := time.monotonic()) < self.next_draw:
            return
        self.next_draw = now + REDRAW_SECONDS
        count = f"{done:,}"
        if total:
            count = f"[{'#' * (BAR_WIDTH * done // total):{BAR_WIDTH}}] {count} of {total:,}"
        line = f"{count} {unit}, {now - self.started:.0f} s".ljust(self.drawn)
        self.drawn = len(line)
        print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self.drawn:
            print(f"\r{' ' * self.drawn}\r", end="", file=sys.stderr, flush=True)
