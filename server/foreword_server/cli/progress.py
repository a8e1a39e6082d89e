"""The progress bar of every command that takes a while."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from foreword.errors import Report

SECONDS_BETWEEN_LINES = 2


@contextmanager
def progress_bar() -> Iterator[Report]:
    """Each stage gets a line on standard error: a live bar on a terminal, else its name.

    A long stage is named again with its percentage, which editors show as progress.
    """
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    bar = Progress(*columns, TimeElapsedColumn(), console=console, refresh_per_second=4)
    bar.disable = not console.is_terminal

    named_at = 0.0

    def report(stage: str, done: float, total: float | None) -> None:
        nonlocal named_at
        if not bar.tasks or bar.tasks[-1].description != stage:
            if bar.tasks:
                bar.update(bar.tasks[-1].id, completed=1, total=1)
            bar.add_task(stage, total=total)
            if bar.disable:
                console.out(stage, highlight=False)
            named_at = time.monotonic()
        elif bar.disable and total and time.monotonic() > named_at + SECONDS_BETWEEN_LINES:
            console.out(f"{stage} {done / total:.0%}", highlight=False)
            named_at = time.monotonic()
        bar.update(bar.tasks[-1].id, completed=done, total=total)

    with bar:
        yield report
        if bar.tasks:
            bar.update(bar.tasks[-1].id, completed=1, total=1)
