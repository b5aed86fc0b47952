"""Compiles every shader with glslang, the reference compiler, as OpenGL 3.3 and as OpenGL ES 3.0.

Mesa accepts some things that other drivers refuse, so the tests that draw are not enough."""

import argparse
import subprocess
import sys
from pathlib import Path

VERSIONS = ("330 core", "300 es")
RENDERER_SHADERS = Path(__file__).parents[2] / "runtime/platform/gl/shaders"
# The 3D shaders follow the files that they share, and some are compiled with and without a definition.
SHARED_3D = {".vert": ("world3.glsl",), ".frag": ("world3.glsl", "shading3.glsl")}
VARIANTS_3D = {
    "solid.vert": "SHADOW",
    "solid.frag": "TEXTURED",
    "depth.frag": "TEXTURED",
    "sky.vert": "",
    "sky.frag": "",
}


def preludes(path: Path) -> list[str]:
    """What the renderer puts before a shader, for each program that has it. A game's shader follows quad.frag."""
    if path.parent != RENDERER_SHADERS:
        return ["#define PG_EFFECT\n" + (RENDERER_SHADERS / "quad.frag").read_text() if path.suffix == ".glsl" else ""]
    if path.name not in VARIANTS_3D:
        return [] if path.suffix == ".glsl" else [""]
    shared = "".join((RENDERER_SHADERS / name).read_text() for name in SHARED_3D[path.suffix])
    return [shared, f"#define {VARIANTS_3D[path.name]}\n{shared}"] if VARIANTS_3D[path.name] else [shared]


def compiles(path: Path, version: str, prelude: str) -> bool:
    command = ["glslangValidator", "--stdin", "-S", "vert" if path.suffix == ".vert" else "frag"]
    source = f"#version {version}\n{prelude}\n#line 1\n{path.read_text()}"
    done = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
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
    results = [
        compiles(path, version, text) for path in sorted(paths) for version in VERSIONS for text in preludes(path)
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
