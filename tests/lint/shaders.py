"""Compiles every shader with glslang, the reference compiler, as OpenGL 3.3 and as OpenGL ES 3.0.

Mesa accepts some things that other drivers refuse, so the tests that draw are not enough."""

import argparse
import subprocess
import sys
from pathlib import Path

VERSIONS = ("330 core", "300 es")
RENDERER_SHADERS = Path(__file__).parents[2] / "runtime/platform/gl/shaders"


def complete_source(path: Path, version: str) -> str:
    """What the renderer gives the driver. A game's shader follows the text of quad.frag."""
    prelude = "#define PG_EFFECT\n" + (RENDERER_SHADERS / "quad.frag").read_text() if path.suffix == ".glsl" else ""
    return f"#version {version}\n{prelude}\n#line 1\n{path.read_text()}"


def compiles(path: Path, version: str) -> bool:
    command = ["glslangValidator", "--stdin", "-S", "vert" if path.suffix == ".vert" else "frag"]
    done = subprocess.run(command, input=complete_source(path, version), capture_output=True, text=True, check=False)
    clean = done.returncode == 0 and "WARNING" not in done.stdout
    if not clean:
        print(f"{path}, as GLSL {version}:\n{done.stdout}{done.stderr}")
    return clean


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--root", type=Path, default=Path(__file__).parents[2], help="the repository")
    root = parser.parse_args().root
    folders = (root / name for name in ("runtime", "scripts", "tests"))
    paths = [path for folder in folders for path in folder.rglob("*") if path.suffix in (".vert", ".frag", ".glsl")]
    results = [compiles(path, version) for path in sorted(paths) for version in VERSIONS]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
