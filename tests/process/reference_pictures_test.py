"""Each scene in tests/pictures looks like its picture in tests/pictures/expected. `./dev pictures` remakes those."""

import shutil
import subprocess
from pathlib import Path

from harness import NO_DISPLAY, REPOSITORY, ProjectTest

SCENES = REPOSITORY / "tests/pictures"
FONTS = ("DejaVuSansMono.ttf", "NotoColorEmoji.ttf")
MESA = NO_DISPLAY | {"LIBGL_ALWAYS_SOFTWARE": "1"}
# Releases of Mesa and FreeType round differently. A pixel differs if a channel is off by more than this share.
COLOR_TOLERANCE = "6%"
DIFFERENT_PIXELS_ALLOWED = 40


class ReferencePictures(ProjectTest):
    env = MESA

    def setUp(self):
        super().setUp()
        shutil.copytree(SCENES, self.folder, dirs_exist_ok=True)
        for name in FONTS:
            path = next(Path("/usr/share/fonts").rglob(name), None)
            if not path:
                self.skipTest(f"{name} is not installed")
            shutil.copy(path, self.folder)

    def shoot(self, name):
        done = self.call("run", f"{name}.lua", "--headless", "--ticks=60", f"--screenshot={name}.shot.png")
        self.assertEqual(done.stderr, "")
        return self.folder / f"{name}.shot.png"

    def different_pixels(self, name):
        expected = SCENES / f"expected/{name}.png"
        command = ["compare", "-metric", "AE", "-fuzz", COLOR_TOLERANCE, self.shoot(name), expected, "null:"]
        return float(subprocess.run(command, capture_output=True, text=True, check=False).stderr)

    def names(self):
        return sorted(path.stem for path in SCENES.glob("*.lua") if path.stem != "stage")

    def compare_all(self):
        for name in self.names():
            with self.subTest(name):
                self.assertLessEqual(self.different_pixels(name), DIFFERENT_PIXELS_ALLOWED)

    def remake(self):
        for name in self.names():
            subprocess.run(["convert", self.shoot(name), "-strip", SCENES / f"expected/{name}.png"], check=True)

    def test_opengl(self):
        self.compare_all()

    def test_opengl_es(self):
        # With desktop OpenGL too old, Perigee takes OpenGL ES, here in its oldest version that is supported.
        self.env = MESA | {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLES_VERSION_OVERRIDE": "3.0"}
        self.compare_all()

    def test_the_tolerance_lets_no_small_change_through(self):
        source = (SCENES / "shapes.lua").read_text()
        self.write("shapes.lua", source.replace("0.15 * row", "0.12 * row"))
        self.assertGreater(self.different_pixels("shapes"), DIFFERENT_PIXELS_ALLOWED)
