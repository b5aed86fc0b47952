"""Fails if code outside runtime/os includes a header of the operating system."""

import sys
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Optional

from includes import Include, includes_from_command_line

OS_FOLDER = Path("runtime/os")

# ISO C, except locale.h, signal.h and threads.h, which are missing or behave differently on some systems.
ISO_C = """assert.h complex.h ctype.h errno.h fenv.h float.h inttypes.h iso646.h limits.h math.h setjmp.h stdalign.h
    stdarg.h stdatomic.h stdbool.h stddef.h stdint.h stdio.h stdlib.h stdnoreturn.h string.h tgmath.h time.h uchar.h
    wchar.h wctype.h"""
COMPILER = "arm_neon.h immintrin.h sanitizer/*.h wasm_simd128.h"
LIBRARIES = """expat.h fribidi.h ft2build.h hb*.h lauxlib.h lua.h lualib.h nettle/base64.h ogg/*.h SDL*.h
    yajl/*.h zip.h zlib.h zstd*.h"""
DECODERS = """assimp/*.h gif_lib.h jerror.h jpeglib.h libexif/*.h libopenmpt/*.h mpg123.h samplerate.h sndfile.h
    tiffio.h"""
PORTABLE = f"{ISO_C} {COMPILER} {LIBRARIES} {DECODERS}".split()


def objection_to(include: Include) -> Optional[str]:
    if include.source.is_relative_to(OS_FOLDER):
        return None
    if include.target:
        is_private = OS_FOLDER in include.target.parent.parents
        return f"which belongs to one system; use a header of {OS_FOLDER} itself" if is_private else None
    if any(fnmatchcase(include.name, pattern) for pattern in PORTABLE):
        return None
    return f"which is not portable; call the system through {OS_FOLDER}, or list a new library in {Path(__file__).name}"


def main() -> int:
    includes = includes_from_command_line(__doc__)
    failures = [f"{include}, {objection}" for include in includes if (objection := objection_to(include))]
    for failure in failures:
        print(failure)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
