"""tidy.py BUILD [PATH...]: clang-tidy on the units of a unity build that hold files under the paths.

Most of clang-tidy's time goes into library headers, which a unity file includes once for a folder.
"""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def sources_of(unit: Path) -> list[Path]:
    if "Unity" not in unit.parts:
        return [unit]
    return [Path(name).resolve() for name in re.findall(r'#include "(.*)"', unit.read_text())]


def is_clean(build: Path, unit: Path) -> bool:
    command = ["clang-tidy-19", "--quiet", "--config-file=.clang-tidy", "-p", str(build), str(unit)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    build = Path(sys.argv[1])
    paths = [Path(name).resolve() for name in sys.argv[2:] or ["."]]
    units = {Path(entry["file"]) for entry in json.loads((build / "compile_commands.json").read_text())}
    chosen = [
        unit
        for unit in units
        if any(source.is_relative_to(path) for source in sources_of(unit) for path in paths)
    ]
    chosen.sort(key=lambda unit: -len(sources_of(unit)))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda unit: is_clean(build, unit), chosen))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
