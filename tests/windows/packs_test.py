"""Packing for Windows, on either system."""

import re
import shutil
import struct
from pathlib import Path

from harness import PERIGEE, REPOSITORY
from wine import EXE, NATIVE, USERS, WineTest

TITLE = 'Hüpf "水" %s'
GAME = f"""local S = System {{}}
function S:start()
  Files.append("runs.txt", "x")
  print(Files.read "words.txt", Files.read "runs.txt")
end
return Scene {{ Window {{ title = [[{TITLE}]], icon = "icon.png" }}, S {{}} }}"""
GRAPHICAL_SUBSYSTEM = 2


class Packs(WineTest):
    def setUp(self):
        super().setUp()
        self.write("game/main.lua", GAME)
        self.write("game/words.txt", "hello")
        shutil.copy(REPOSITORY / "tests/lua/fixtures/sheet.png", self.folder / "game/icon.png")
        self.name = self.folder.name  # No other test has it.
        self.addCleanup(lambda: [shutil.rmtree(path) for path in self.saves()])

    def saves(self):
        return list(USERS.glob(f"*/AppData/Roaming/perigee/{self.name}"))

    def pack(self, packer):
        self.output(packer, "pack", "game", "--target=windows", f"--name={self.name}", "--output=hop.exe")
        return (self.folder / "hop.exe").read_bytes()

    def test_both_systems_make_the_same_file(self):
        self.assertTrue(self.pack(NATIVE) == self.pack(PERIGEE))

    def test_it_runs_alone_and_saves_in_the_users_folder(self):
        self.pack(NATIVE)
        shutil.rmtree(self.folder / "game")
        for runs in "x", "xx":
            self.assertEqual(self.output("wine", "hop.exe", "--headless", "--ticks=1"), f"hello\t{runs}\n")
        self.assertEqual([(folder / "runs.txt").read_text() for folder in self.saves()], ["xx"])
        self.assertRegex(self.output("wine", "hop.exe", "--licenses"), "(?s)== Lua ==.*== libsdl2 ==")

    def test_it_has_the_title_and_the_icon_and_no_console(self):
        data = self.pack(NATIVE)
        [header] = struct.unpack_from("<I", data, 0x3C)
        self.assertEqual(struct.unpack_from("<H", data, header + 92), (GRAPHICAL_SUBSYSTEM,))
        self.output("x86_64-w64-mingw32-windres", "-i", "hop.exe", "-O", "res", "-o", "hop.res")
        resources = (self.folder / "hop.res").read_bytes()
        self.assertIn(TITLE.encode("utf-16-le"), resources)
        self.assertIn(b"activeCodePage", resources)
        self.assertIn("RT_GROUP_ICON", self.output("x86_64-w64-mingw32-windres", "-i", "hop.exe", "-O", "rc"))

    def test_it_needs_only_libraries_of_windows_itself(self):
        needed = re.findall(r"DLL Name: (\S+)", self.output("x86_64-w64-mingw32-objdump", "-p", EXE))
        self.assertIn("KERNEL32.dll", needed)
        self.assertEqual([name for name in needed if not (USERS / "../windows/system32" / name.lower()).exists()], [])

    def test_windows_packs_for_linux_once_it_has_that_runtime(self):
        shutil.copy(EXE, self.folder)
        command = ("wine", "perigee.exe", "pack", "game", "--target=linux")
        self.assertIn("./dev package", self.output(*command, status=2))
        self.write("runtimes/perigee-linux", Path(NATIVE).read_bytes())
        self.output(*command)
        (self.folder / "game.run").chmod(0o755)
        self.env = self.env | {"XDG_DATA_HOME": str(self.folder)}
        self.assertEqual(self.output("./game.run", "--headless", "--ticks=1"), "hello\tx\n")
