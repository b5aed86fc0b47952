"""`perigee pack`, and the file that it makes."""

import os
import shutil
import struct
import subprocess
import zlib

from harness import NO_DISPLAY, PATIENCE, PERIGEE, REPOSITORY, ProjectTest, system_scene

MARK = b"\x89PerigeePack\r\n\x1a\n"


def parse(data):
    """The name, scene and files of a pack, read as docs/formats.md describes it."""
    version, offset = struct.unpack_from("<QQ", data, data.index(MARK) + len(MARK))
    assert version == 1 and data.count(MARK) == 1 and data[-4:] == struct.pack("<I", zlib.crc32(data[:-4]))
    name, scene, rest = data[offset:-4].split(b"\0", 2)
    files = {}
    while rest:
        path, rest = rest.split(b"\0", 1)
        end = 8 + struct.unpack_from("<Q", rest)[0]
        files[path.decode()], rest = rest[8:end], rest[end:]
    return name.decode(), scene.decode(), files


class Pack(ProjectTest):
    def setUp(self):
        super().setUp()
        self.packed = self.folder / "game.run"
        self.saves = self.folder / "home/.local/share/perigee/game"
        self.write("game/main.lua", "return Scene {}")

    def pack(self, source):
        self.write("game/main.lua", source)
        self.call("pack", "game")
        shutil.rmtree(self.folder / "game")

    def play(self, *flags, status=0, **variables):
        env = NO_DISPLAY | {"HOME": str(self.folder / "home"), "XDG_DATA_HOME": ""} | variables
        done = subprocess.run(
            ["not its name", *flags],
            executable=self.packed,
            cwd=self.folder,
            env=env,
            text=True,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=PATIENCE,
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def load(self, status=0, **variables):
        return self.play("--headless", "--ticks=0", status=status, **variables)

    def test_a_sheet_from_aseprite_finds_its_image_in_the_pack(self):
        for name in "hero.json", "sheet.png":
            self.write(f"game/art/{name}", (REPOSITORY / "tests/lua/fixtures" / name).read_bytes())
        script = "function S:start() print(Scene.getComponents(SpriteRenderer)[1].frame) end"
        self.pack(
            system_scene(script, 'GameObject { SpriteRenderer { image = "art/hero.json", animation = "still" } }')
        )
        self.assertEqual(self.play("--headless", "--ticks", "1"), "4\n")

    def test_it_has_what_is_loaded_late_and_runs_under_any_name(self):
        self.write("game/läte one/level.lua", "return Scene { GameObject { SpriteRenderer { image = 'a.png' } } }")
        self.write("game/words.txt", "hello")
        shutil.copy(REPOSITORY / "tests/lua/fixtures/sheet.png", self.folder / "game/a.png")
        self.write(
            "game/main.lua",
            system_scene("""function S:fixedUpdate()
          if Time.tick == 3 then print(Files.read "words.txt") Scene.load "läte one/level.lua" end
        end"""),
        )
        flags = ("--headless", "--ticks=9", "--hash", "--screenshot")
        expected = self.call("run", "game", *flags, "run.png").stdout
        self.assertIn("hello", expected)
        self.assertIn("packed 4 files into game.run", self.call("pack", "game").stdout)
        shutil.rmtree(self.folder / "game")
        self.packed = self.packed.rename(self.folder / "test")
        self.assertEqual(self.play(*flags, "packed.png"), expected)
        self.assertEqual(self.picture("packed.png").rgb, self.picture("run.png").rgb)
        self.assertFalse((self.folder / "home").exists())

    def test_what_is_left_out(self):
        game = self.folder / "game"
        for name in "game/a_test.lua", "game/.env", "game/.git/config", "game/art/b.txt", "game-secrets/key":
            self.write(name, name)
        self.write("game/empty", "")
        shutil.copy(REPOSITORY / "tests/recordings/version1.rec", game / "bug")
        links = {
            "out": "../game-secrets",
            "key": "../game-secrets/key",
            "env": ".env",
            "art/loop": "..",
            "broken": "nothing",
            "same": "art",
        }
        for name, target in links.items():
            (game / name).symlink_to(target)
        os.mkfifo(game / "pipe")
        self.call("pack", "game", "--output", "game/earlier")
        warnings = self.call("pack", "game", "--name", "My game").stderr
        data = (self.folder / "My game.run").read_bytes()
        self.assertEqual(
            parse(data),
            (
                "My game",
                "main.lua",
                {
                    "art/b.txt": b"game/art/b.txt",
                    "same/b.txt": b"game/art/b.txt",
                    "empty": b"",
                    "main.lua": b"return Scene {}",
                },
            ),
        )
        for line in (
            "out: it is a link that leaves",
            "key: it is a link that leaves",
            "env: it is a link to a hidden",
            "art/loop: it is a link to a folder",
            "broken: it is a broken",
            "pipe: it is not a plain",
        ):
            self.assertIn("left out " + line, warnings)
        self.call("pack", "game", "--name", "My game")
        self.assertEqual((self.folder / "My game.run").read_bytes(), data)

    def test_it_replaces_only_a_pack(self):
        self.call("pack", "game")
        self.packed.write_bytes(self.packed.read_bytes()[:-9])
        self.call("pack", "game")
        self.assertEqual(parse(self.packed.read_bytes())[0], "game")
        shutil.copy(PERIGEE, self.folder / "runtime")
        (self.folder / "link").symlink_to("nothing")
        for name in "game/main.lua", "game", "runtime", "link":
            self.assertIn("is not a packed game", self.call("pack", "game", "--output", name, status=2).stderr)
        self.assertEqual((self.folder / "game/main.lua").read_text(), "return Scene {}")
        self.assertEqual(sorted(os.listdir(self.folder)), ["game", "game.run", "link", "runtime"])

    def test_refusals(self):
        self.write("linked/other.lua", "")
        (self.folder / "linked/main.lua").symlink_to("../game/main.lua")
        for arguments, message in (
            (["nothing"], "cannot read nothing"),
            (["linked"], "cannot pack main.lua"),
            (["game", "--name", "../x"], "cannot name a folder"),
            (["game", "--output", "no/such"], "cannot write no/such"),
        ):
            self.assertIn(message, self.call("pack", *arguments, status=2).stderr)

    def test_saves_lie_over_the_packed_files(self):
        self.write("game/log.txt", "a")
        self.pack("""Files.append("log.txt", "b")
          Files.write("slots/1.lua", "return " .. #Files.read "log.txt" - 1)
          print(Files.read "log.txt", dofile "slots/1.lua", (pcall(Files.write, "../escape", "")))
          return Scene {}""")
        self.assertEqual(self.load(), "ab\t1\tfalse\n")
        self.assertEqual(self.load(), "abb\t2\tfalse\n")
        self.assertEqual((self.saves / "log.txt").read_text(), "abb")
        self.assertEqual(self.load(XDG_DATA_HOME=str(self.folder / "data")), "ab\t1\tfalse\n")
        self.assertTrue((self.folder / "data/perigee/game/slots/1.lua").exists())
        self.assertIn("there is nowhere to save", self.load(HOME="", status=1))

    def test_packing_the_developers_own_save_gets_a_warning(self):
        self.write("game/main.lua", 'Files.save("best.sav", 3) return Scene {}')
        self.assertEqual(self.call("pack", "game").stderr, "")
        self.call("run", "game", "--headless", "--ticks=0")
        self.assertIn("packed best.sav, which Files.save wrote", self.call("pack", "game").stderr)

    def test_damage_is_refused(self):
        self.pack("print 'it ran' return Scene {}")
        good = self.packed.read_bytes()
        too_long = good[:-4].replace(b"main.lua\0\x1e\0", b"main.lua\0\x1e\1")
        for damaged in (
            good[:-1],
            good[: os.path.getsize(PERIGEE)],
            good + b"\0",
            good.replace(b"it ran", b"it Ran"),
            too_long + struct.pack("<I", zlib.crc32(too_long)),
        ):
            self.packed.write_bytes(damaged)
            self.assertRegex(self.load(status=2), "^perigee: this game's file is damaged")

    def test_it_has_no_development_options(self):
        self.pack(system_scene("function S:fixedUpdate() error 'oops' end"))
        for argument in "--watch", "--record=a.rec", "--history=9", "test":
            self.assertIn(f"does not take '{argument}'", self.play(argument, status=2))
        self.assertNotIn("--watch", self.play("--help"))
        self.assertIn("needs a desktop", self.play(status=2))
        self.assertIn("it is what is being played", self.play("--screenshot", "game.run", status=2))
        self.assertIn("main.lua:2: oops", self.play("--headless", status=1))
