"""The cactus plot of a comparison: how many grids each backend proves within a given time for each."""

import io

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

_MOST_MARKERS = 100


def cactus(timings: list[tuple[str, float, bool]], kind: str) -> bytes:
    """A timing is a backend, its seconds and whether it proved its grid. `kind` is a file format, such as `svg`."""
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    colours: dict[str, str] = {}
    for backend in dict.fromkeys(backend for backend, _, _ in timings):
        times = sorted(seconds for name, seconds, proved in timings if name == backend and proved)
        solver, _, form = backend.partition("-")
        axes.plot(
            range(1, len(times) + 1),
            times,
            color=colours.setdefault(solver, f"C{len(colours)}"),
            linestyle="--" if form else "-",
            marker="." if len(times) <= _MOST_MARKERS else "",
            label=f"{backend} ({len(times):,})",
        )
    axes.set(xlabel="grids proved", ylabel="seconds for each grid", yscale="log")
    if not any(proved for _, _, proved in timings):
        axes.set_ylim(0.001, 1)  # a logarithmic scale cannot be fitted to nothing
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper")
    picture = io.BytesIO()
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(picture, format=kind, dpi=150)
    return picture.getvalue()
