"""Fails if the repository has JavaScript or TypeScript that ./dev lint does not check."""

import argparse
import subprocess
import sys
from pathlib import Path

SUFFIXES = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx")
CHECKED_FOLDERS = ("scripts/", "tests/")


def is_xml(path: Path) -> bool:
    """Tiled's tilesets end in .tsx too."""
    return path.read_bytes().startswith(b"<?xml")


def is_checked(path: str) -> bool:
    return path.endswith(".js") and path.startswith(CHECKED_FOLDERS)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--root", type=Path, default=Path(__file__).parents[2], help="the repository")
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    root = parser.parse_args().root
    listing = subprocess.check_output(command, cwd=root, text=True)
    sources = [path for path in listing.split("\0") if path.endswith(SUFFIXES) and not is_xml(root / path)]
    unchecked = [path for path in sources if not is_checked(path)]
    for path in unchecked:
        print(f"{path}: nothing checks this file; give ./dev lint a formatter, a linter and a type checker for it")
    return 1 if unchecked else 0


if __name__ == "__main__":
    sys.exit(main())
