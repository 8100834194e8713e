"""Checks the direction of every #include in the product.

Usage: rooms.py [CHECKOUT]

A room of the framework includes only itself and the rooms before it. A plugin includes only itself and the SDK, and a
problem also what problems share. No unit, which is a header with its source file, includes itself by way of others.
Unity builds would hide these faults.
"""

import graphlib
import os
import re
import sys
from pathlib import Path

SDK = "framework/include"
ROOMS = (
    SDK,
    "framework/base",
    "framework/host/settings",
    "framework/host/plugins",
    "framework/host/parallel",
    "framework/host/evaluate",
    "framework/host/configure",
    "framework/host/run",
    "framework/report",
    "framework/replay",
    "framework/runner",
    "framework/check",
    "framework/compare",
    "framework/tune",
    "framework/cluster",
    "framework/scaffold",
)
# These come last, and do not include each other.
FACES = ("framework/cli", "framework/embed", "framework/mpi", "framework/python")
# Each folder in one of these is a plugin.
PLUGIN_PARENTS = ("plugins/algorithms", "plugins/operators", "problems")
# Where the build looks for a header, after the including file's own folder.
INCLUDE_PATH = (SDK, "framework", "problems", ".")

Includes = dict[Path, list[Path]]


def read_includes(root: Path) -> Includes:
    """The product's files that each of its files includes, all relative to the root."""
    paths = (path for top in ("framework", "plugins", "problems") for path in (root / top).rglob("*.[ch]pp"))
    includes: Includes = {path.relative_to(root): [] for path in sorted(paths)}
    for file, included in includes.items():
        for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', (root / file).read_text(), re.MULTILINE):
            candidates = (Path(os.path.normpath(Path(folder, name))) for folder in (str(file.parent), *INCLUDE_PATH))
            included += [path for path in candidates if path in includes][:1]
    return includes


def room_of(file: Path) -> str | None:
    for folder in file.parents:
        if str(folder) in ROOMS + FACES or str(folder.parent) in PLUGIN_PARENTS:
            return str(folder)
    return None


def rooms_before(room: str) -> tuple[str, ...]:
    if room in ROOMS:
        return ROOMS[:ROOMS.index(room)]
    if room.startswith("problems/"):
        return (SDK, "problems/shared")
    return ROOMS if room in FACES else (SDK,)


def wrong_directions(includes: Includes) -> list[str]:
    faults = []
    for file, included in includes.items():
        room = room_of(file)
        if room is None:
            faults.append(f"{file} is in no room; move it, or give its folder a place in tests/lint/rooms.py")
            continue
        allowed = (room, *rooms_before(room))
        faults += [f"{file} may not include {other}" for other in included if room_of(other) not in allowed]
    return faults


def cycles(includes: Includes) -> list[str]:
    needs: dict[Path, set[Path]] = {}
    for file, included in includes.items():
        unit = file.with_suffix("")
        needs.setdefault(unit, set()).update({other.with_suffix("") for other in included} - {unit})
    faults: list[str] = []
    while True:
        try:
            graphlib.TopologicalSorter(needs).prepare()
            return faults
        except graphlib.CycleError as error:
            cycle = error.args[1][::-1]
            faults.append("include cycle: " + " -> ".join(map(str, cycle)))
            needs[cycle[0]].remove(cycle[1])  # and look for the next


def find_faults(root: Path) -> list[str]:
    includes = read_includes(root)
    return wrong_directions(includes) + cycles(includes) if includes else [f"there are no sources in {root}"]


def main() -> int:
    faults = find_faults(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[2])
    for fault in faults:
        print(fault)
    print(f"rooms: {len(faults)} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
