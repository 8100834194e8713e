"""Fails unless docs/names.md lists exactly the public names of the C++ headers.

Usage: names.py

A name is public if it is declared directly in namespace metaopt or metaopt::fronts. The headers are formatted
by clang-format, so such a declaration begins in the first column.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = ROOT / "framework" / "include" / "metaopt"
LIST = ROOT / "docs" / "names.md"
PUBLIC_NAMESPACES = ("metaopt", "metaopt::fronts")
DECLARATIONS = (
    r"(?:struct|class|enum class) (?:alignas\S+ )?(\w+)(?: [:{]| final)",
    r"(?:using|concept) (\w+) =",
    r"inline constexpr [^=(]*?(\w+)(?:\[\])? *[={]",
    r"(?!struct|class|template|static_assert|using|concept)[\w\[][^=(]*?[ &*](\w+)\(",
)


def names_in(header: Path) -> set[str]:
    found = set()
    namespaces: list[str] = []
    text = header.read_text()
    for line in re.sub(r"__attribute__\S+\s", "", text).splitlines():
        if opened := re.match(r"namespace (\S+) \{$", line):
            namespaces.append(opened[1])
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif (macro := re.match(r"#define (\w+)", line)) and f"#undef {macro[1]}" not in text:
            found.add(macro[1])
        elif "::".join(namespaces) in PUBLIC_NAMESPACES:
            matches = (re.match(pattern, line) for pattern in DECLARATIONS)
            prefix = "::".join(namespaces).removeprefix("metaopt").removeprefix("::")
            found.update([f"{prefix}::{match[1]}".removeprefix("::") for match in matches if match][:1])
    return found


def main() -> int:
    declared = {name: header for header in sorted(INCLUDE.rglob("*.hpp")) for name in names_in(header)}
    rows = [row.split("|") for row in LIST.read_text().splitlines() if row.startswith("| `")]
    listed = {name for row in rows for name in re.findall(r"`([\w:]+)`", row[2])}
    headers = {name for row in rows for name in re.findall(r"`(\S+)`", row[1])}
    faults = [f"{name} in {header.relative_to(INCLUDE)} is not listed: list it, or move it to namespace detail"
              for name, header in declared.items() if name not in listed]
    faults += [f"{name} is listed, but no header declares it" for name in sorted(listed - set(declared))]
    faults += [f"{name} is listed, but there is no such header" for name in headers if not (INCLUDE / name).is_file()]
    print("\n".join(faults) or f"{len(listed)} names are as listed")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
