"""Fails if a declaration that crosses the binary boundary has changed or gone since it was released.

Usage: boundary.py [--add]

boundary.txt holds a digest of each declaration without its comments and layout. --add records new declarations; it
never touches those that are there, since the boundary may only grow.
"""

import hashlib
import re
import sys
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "framework" / "include" / "metaopt"
RECORD = Path(__file__).with_name("boundary.txt")
SHARED_WHOLE = ("abi/*.hpp", "archive.hpp", "error.hpp", "move.hpp", "score.hpp", "tree.hpp", "views.hpp")
# Passed by address; their functions are compiled into each library.
SHARED_BY_FIELDS = ("encodings.hpp", "rng.hpp", "routes.hpp", "sequences.hpp", "trees.hpp", "detail/formulas.hpp",
                    "solver.hpp", "component_set.hpp", "tools.hpp")
DECLARATION = re.compile(
    r"^(?:struct|class|enum class) (?:__attribute__\S+ )?(\w+)[^;{]*\{(?:[^\n]*\};|.*?^\};)", re.M | re.S
)
CONSTANT = re.compile(r"^(?:inline constexpr \S+|using) (\w+) = [^;]*;", re.M)
BODY = re.compile(r"\)[ \w]* \{\n.*?^  \}$", re.M | re.S)
FIELD = re.compile(
    r"^ +(?:using Gene .*|static constexpr auto name .*|std::function<.*;"
    r"|(?!static|using)\w[^(\n]* \w+(?: = .*)?;)$", re.M
)


def digests() -> dict[str, str]:
    found = {}
    for pattern in SHARED_WHOLE + SHARED_BY_FIELDS:
        for header in sorted(INCLUDE.glob(pattern)):
            code = re.sub(r"\s*//.*", "", header.read_text())
            for match in [*DECLARATION.finditer(code), *CONSTANT.finditer(code)]:
                text = match[0]
                if pattern in SHARED_BY_FIELDS:
                    text = text.split("{")[0] + "".join(FIELD.findall(BODY.sub("", text)))
                digest = hashlib.sha256("".join(text.split()).encode()).hexdigest()
                found[f"{header.relative_to(INCLUDE)}:{match[1]}"] = digest[:16]
    return found


def main() -> int:
    now = digests()
    released = dict(line.split() for line in RECORD.read_text().splitlines())
    if sys.argv[1:] == ["--add"]:
        released = now | released
        RECORD.write_text("".join(f"{name} {digest}\n" for name, digest in released.items()))
    faults = [f"{name} has changed: add an interface instead" for name in released if now.get(name) != released[name]]
    faults += [f"{name} is new: record it with --add" for name in now if name not in released]
    print("\n".join(faults) or f"{len(released)} declarations are as released")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
