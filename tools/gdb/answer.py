"""Takes `make debug FILE=...` to the first line of the answer, whose address is in $answer."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

import gdb

asleep: set[int] = set()


class Loaded(gdb.Breakpoint):
    """The answer is in memory only from here on, so only now can a breakpoint be put into it."""

    def stop(self) -> bool:
        gdb.Breakpoint(f"*{int(gdb.parse_and_eval('$answer'))}", temporary=True)
        for own in gdb.breakpoints():
            if own.number in asleep:
                own.enabled = True
        asleep.clear()
        return False


class OwnFrames:
    """Ends a backtrace at the checker. Plain assembly has no unwind data, so gdb takes whatever
    was pushed for a frame: those are left out too."""

    name = "answer"
    priority = 100
    enabled = True

    def filter(self, frames: Iterable[Any]) -> Iterator[Any]:
        own = takewhile(lambda frame: frame.inferior_frame().name() != "checked_call", frames)
        return (frame for frame in own if frame.inferior_frame().name() or not frame.inferior_frame().newer())


def put_breakpoints_to_sleep() -> None:
    """Before another run: until the answer is loaded, they cannot be inserted."""
    for own in gdb.breakpoints():
        if own.visible and own.enabled:
            own.enabled = False
            asleep.add(own.number)


gdb.frame_filters[OwnFrames.name] = OwnFrames()
gdb.execute("define hook-run\npython put_breakpoints_to_sleep()\nend")
Loaded("answer_is_loaded", internal=True)
gdb.execute("run")
print("Try: next, step, info registers, board $rdi. `continue` goes on to the end, and `run` starts again.")
