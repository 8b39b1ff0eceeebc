"""The table of speed and memory.

python -m benchmarks.scale [PART ...]
"""

import sys
from importlib import import_module

PARTS = ("extract", "loading", "xml_files", "cores", "archive")

if __name__ == "__main__":
    print("| Job | Target | Measured |\n|---|---|---|")
    for part in sys.argv[1:] or PARTS:
        for row in import_module(f"benchmarks.{part}").rows():
            print(f"| {' | '.join(row)} |", flush=True)
