"""The progress bar of every command that takes a while."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from foreword.errors import Report


@contextmanager
def progress_bar() -> Iterator[Report]:
    """Each stage gets a line on standard error: a live bar on a terminal, else its name."""
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    bar = Progress(*columns, TimeElapsedColumn(), console=console, refresh_per_second=4)
    bar.disable = not console.is_terminal

    def report(stage: str, done: float, total: float | None) -> None:
        if not bar.tasks or bar.tasks[-1].description != stage:
            if bar.tasks:
                bar.update(bar.tasks[-1].id, completed=1, total=1)
            bar.add_task(stage, total=total)
            if bar.disable:
                console.out(stage, highlight=False)
        bar.update(bar.tasks[-1].id, completed=done, total=total)

    with bar:
        yield report
        if bar.tasks:
            bar.update(bar.tasks[-1].id, completed=1, total=1)
