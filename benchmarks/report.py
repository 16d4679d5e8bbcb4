"""Timing, and Markdown tables of the results."""

import statistics
import time


def median_ms(function, seconds=1.0, least=3):
    times, until = [], time.perf_counter() + seconds
    while len(times) < least or time.perf_counter() < until:
        started = time.perf_counter()
        function()
        times.append(time.perf_counter() - started)
        if times[-1] > 3:
            break
    return 1000 * statistics.median(times)


def heading(title, *columns):
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n{'| --- ' * len(columns)}|", flush=True)


def row(*cells):
    def shown(cell):
        if isinstance(cell, int):
            return f"{cell:,}"
        if isinstance(cell, float):
            return f"{cell:,.0f}" if cell >= 20 else f"{cell:.1f}"
        return cell

    print(f"| {' | '.join(map(shown, cells))} |", flush=True)


def times(ratio):
    return f"{ratio:.0f}×" if ratio >= 20 else f"{ratio:.1f}×" if ratio >= 1 else f"{ratio:.2f}×"
