"""Runs `measure()` of the named modules of this folder, or of all, and prints the ratios as Markdown."""

import argparse
import os
import pkgutil
import platform
import subprocess
import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent


def names():
    """Found by reading, since importing a benchmark can start Qt. The other modules are helpers."""
    modules = (each.name for each in pkgutil.iter_modules([str(HERE)]))
    return [name for name in modules if "\ndef measure(" in (HERE / f"{name}.py").read_text(encoding="utf-8")]


def figure(value, unit=""):
    if unit == "s" and value < 1:
        value, unit = (value * 1e3, "ms") if value >= 1e-3 else (value * 1e6, "µs")
    digits = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{digits} {unit}".strip()


def row(ratio):
    cells = [ratio.what, figure(ratio.measured, ratio.unit), figure(ratio.baseline, ratio.unit)]
    cells.append(figure(ratio.value))
    if ratio.target is None:
        cells += ["", ""]
    else:
        cells += [f"at {ratio.bound} {figure(ratio.target)}", "met" if ratio.met else "**missed**"]
    return f"| {' | '.join(cells)} |"


def hardware():
    processor = platform.processor() or platform.machine()
    if (described := Path("/proc/cpuinfo")).exists():
        lines = described.read_text().splitlines()
        processor = next((line.split(": ")[1] for line in lines if line.startswith("model name")), processor)
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"


def main():
    known = names()
    parser = argparse.ArgumentParser(prog="run.py benchmark", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("--rows", action="store_true", help="only print the rows, measured in this process")
    arguments = parser.parse_args()
    chosen = arguments.names or known
    if unknown := [name for name in chosen if name not in known]:
        parser.error(f"the benchmarks are {', '.join(known)}, not {', '.join(unknown)}")
    if arguments.rows:
        for ratio in (each for name in chosen for each in import_module(f"{__package__}.{name}").measure()):
            print(row(ratio), flush=True)
        return
    print("| What | Measured | Baseline | Ratio | Target | |\n|---|--:|--:|--:|---|---|", flush=True)
    for name in chosen:
        # A process for each, so that none inherits another's imports, caches or QApplication.
        subprocess.run([sys.executable, "-m", __package__, "--rows", name], check=True)
    print(f"\nMeasured on {hardware()}.")


if __name__ == "__main__":
    main()
