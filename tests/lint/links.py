"""Fails if a link in the Markdown pages under these paths leads to no file or heading, or out of the given root.

Usage: links.py ROOT PATH...
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path, root: Path) -> Iterator[str]:
    for link in re.findall(r"\]\(([^):\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        name, _, anchor = link.partition("#")
        target = (page.parent / name).resolve() if name else page.resolve()
        if not target.exists() or not target.is_relative_to(root) or (anchor and anchor not in anchors(target)):
            yield f"{page}: the link to {link} is broken"


def main() -> int:
    root, *paths = (Path(argument).resolve() for argument in sys.argv[1:])
    pages = [page for path in paths for page in (sorted(path.rglob("*.md")) if path.is_dir() else [path])]
    faults = [fault for page in pages for fault in broken_links(page, root)]
    print("\n".join(faults) or f"the links of {len(pages)} pages work")
    return 1 if faults or not pages else 0


if __name__ == "__main__":
    sys.exit(main())
