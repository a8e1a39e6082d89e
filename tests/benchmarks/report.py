"""Prints results as Markdown tables."""

from operator import ge, le

COMPARISONS = {"at most": le, "at least": ge}


def duration(seconds):
    if seconds is None:
        return "-"
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def target(what, value, bound, limit, unit="x"):
    """A row for `print_targets`. The bound is "at most" or "at least"."""
    met = COMPARISONS[bound](value, limit)
    figure = f"{value:,.0f}" if value >= 1000 else f"{value:.3g}"
    return what, figure + unit, f"{bound} {limit:,}{unit}", "met" if met else "MISSED"


def print_targets(*rows):
    print_table(("What", "Measured", "Target", "Result"), rows)


def print_heading(title):
    print(f"## {title}\n", flush=True)


def print_table(headers, rows):
    widths = [max(map(len, column)) for column in zip(headers, *rows, strict=True)]
    for row in (headers, ["-" * width for width in widths], *rows):
        print("|", " | ".join(map(str.ljust, row, widths)), "|")
    print(flush=True)
