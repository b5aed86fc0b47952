"""A game tries each way out of its folder. Beside that folder is another, which must stay unread and unchanged."""

import os
import shutil
import stat
import unittest
from pathlib import Path

from harness import REPOSITORY, ProjectTest

# Each takes a path without its ending, and fails or returns nil if it is refused.
DOORS = """local doors = {
  read = function(stem) return Files.read(stem .. ".lua") end,
  write = function(stem) return Files.write(stem .. ".lua", "return 1") end,
  append = function(stem) return Files.append(stem .. ".lua", " ") end,
  dofile = function(stem) return dofile(stem .. ".lua") end,
  loadfile = function(stem) return loadfile(stem .. ".lua") end,
  require = function(stem) package.path, package.loaded.any = stem .. ".lua", nil return require "any" end,
  open = function(stem) return io.open(stem .. ".lua") end,
  lines = function(stem) return io.lines(stem .. ".lua") end,
  searchpath = function(stem) return package.searchpath("lua", stem .. ".?") end,
  searcher = function(stem)
    package.searchers[5], package.loaded.found = function() return io.open(stem .. ".lua") and os.clock end, nil
    return require "found"
  end,
  sprite = function(stem) return Scene.spawn(GameObject { SpriteRenderer { image = stem .. ".png" } }) end,
  image = function(stem, g) g:image(stem .. ".png", 0, 0, 9, 9) return true end,
  font = function(stem, g) g:text("a", 0, 0, { font = stem .. ".ttf" }) return true end,
  sound = function(stem) Audio.play(stem .. ".wav") return true end,
  music = function(stem) Audio.playMusic(stem .. ".wav") return true end,
  map = function(stem) return Scene.spawn(GameObject { Tilemap { map = stem .. "_map.lua" } }) end,
}
local S = System {}
function S:drawUI(g)
  local opened = {}
  local path = package.path
  for name, door in pairs(doors) do
    package.path = path
    local ok, result = pcall(door, Scene.params.stem, g)
    if ok and result then opened[#opened + 1] = name end
  end
  table.sort(opened)
  print(table.concat(opened, " "))
end
return Scene { S {} }"""
EVERY_DOOR = (
    "append dofile font image lines loadfile map music open read require searcher searchpath sound sprite write"
)
ENDINGS = (".lua", ".png", ".ttf", ".wav", "_map.lua")
FIXTURES = REPOSITORY / "tests/lua/fixtures"
LIBRARIES = Path("/usr/share/lua/5.3")  # Debian has no inspect.lua under 5.4


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Confinement(ProjectTest):
    def setUp(self):
        super().setUp()
        self.game, self.outside = self.folder / "game", self.folder / "game2"
        shutil.copytree(FIXTURES / "tiles", self.game / "tiles")  # where the map looks for its images
        self.furnish(self.outside)
        before = contents(self.outside)
        self.addCleanup(lambda: self.assertEqual(contents(self.outside), before))

    def furnish(self, folder):
        folder.mkdir(exist_ok=True)
        (folder / "it.lua").write_text("return 'secret'")
        for source, ending in (
            (FIXTURES / "sheet.png", ".png"),
            (FIXTURES / "tone.wav", ".wav"),
            (FIXTURES / "tiles/map.lua", "_map.lua"),
            (os.environ["PERIGEE_FONT"], ".ttf"),
        ):
            shutil.copy(source, folder / f"it{ending}")

    def play(self, source, *flags, status=0):
        self.write("game/main.lua", source)
        return self.call("run", "game", "--headless", "--ticks", "1", *flags, status=status)

    def doors_open_to(self, stem):
        return self.play(DOORS, "--set", f"stem={stem}").stdout.strip()

    def test_every_door_opens_inside_the_project_and_through_links_that_stay_there(self):
        self.furnish(self.game / "tiles")
        (self.game / "alias").symlink_to("tiles")
        for stem in ("tiles/it", "alias/it"):
            self.assertEqual(self.doors_open_to(stem), EVERY_DOOR, stem)

    def test_no_door_opens_outside(self):
        (self.game / "way").symlink_to("../game2")
        for ending in ENDINGS:
            (self.game / f"link{ending}").symlink_to(self.outside / f"it{ending}")
            (self.game / f"dangling{ending}").symlink_to(self.outside / f"new{ending}")
        for stem in (
            "../game2/it",
            "a/../../game2/it",
            self.outside / "it",
            "way/it",
            "way/new/it",
            "link",
            "dangling",
        ):
            self.assertEqual(self.doors_open_to(stem), "", stem)

    def test_no_door_opens_on_a_pipe_or_waits_for_it(self):
        for ending in ENDINGS:
            os.mkfifo(self.game / f"pipe{ending}")
        self.assertEqual(self.doors_open_to("pipe"), "")

    def test_the_scene_file_cannot_be_a_link_that_leaves(self):
        (self.game / "main.lua").symlink_to(self.outside / "it.lua")
        done = self.call("run", "game", "--headless", status=2)
        self.assertIn("outside the project", done.stderr)

    def test_the_screenshot_of_a_run_with_no_display_does_not_follow_a_link(self):
        self.write("main.lua", "return Scene {}")
        (self.folder / "perigee-screenshot.png").symlink_to(self.outside / "it.png")
        self.call("run", ".", "--ticks", "1")
        self.assertEqual(self.picture("perigee-screenshot.png").height, 720)

    def test_nothing_starts_programs_or_loads_native_code(self):
        done = self.play("""for _, name in ipairs { "io", "os", "debug", "package" } do
              assert(require(name) == _G[name])
              local keys = {}
              for key in pairs(_G[name]) do keys[#keys + 1] = key end
              table.sort(keys)
              print(name, table.concat(keys, " "))
            end
            assert(os.getenv "PATH" == nil and debug.getinfo(1, "f").func == nil)
            return Scene {}""")
        self.assertEqual(
            done.stdout.splitlines(),
            [
                "io\tclose flush lines open stderr stdout type write",
                "os\tclock date difftime getenv setlocale time",
                "debug\tgetinfo traceback",
                "package\tconfig cpath loaded path preload searchers searchpath",
            ],
        )

    def test_bytecode_is_refused_from_strings_readers_and_files(self):
        self.play("""local code = string.dump(function() return Scene {} end)
            Files.write("code.lua", code)
            Files.write("marked.lua", "#!\\n" .. code)
            assert(not load(code, "code", "b") and not load(code:gmatch ".", "code", "bt"))
            for _, name in ipairs { "code", "marked" } do
              assert(not loadfile(name .. ".lua", "b") and not pcall(dofile, name .. ".lua"))
              assert(not pcall(require, name) and not pcall(package.searchers[2], name))
            end
            return Scene {}""")
        self.assertIn("is bytecode", self.call("run", "game/code.lua", "--headless", status=1).stderr)

    def test_hidden_files_are_neither_read_nor_written(self):
        self.write("game/.git/config", "kept")
        (self.game / "plain").symlink_to(".git")
        self.play("""for _, path in ipairs { ".git/config", "plain/config", "plain/hooks/new", ".envrc", "a/.b/c" } do
              for _, use in ipairs { Files.read, Files.write, Files.append, io.lines } do
                assert(select(2, pcall(use, path, "text")):find "begin with a dot", path)
              end
            end
            Files.write("./saves/../save.v1.txt", "text")
            return Scene {}""")
        self.assertEqual(contents(self.game / ".git"), {self.game / ".git/config": b"kept"})
        self.assertEqual(sorted(os.listdir(self.game)), [".git", "main.lua", "plain", "save.v1.txt", "tiles"])

    def test_what_a_game_has_written_is_not_executable(self):
        for name in ("write", "append"):
            self.write(f"game/{name}", "old")
            (self.game / name).chmod(0o750)
            self.play(f"Files.{name}('{name}', 'new') return Scene {{}}")
            self.assertEqual(stat.S_IMODE((self.game / name).stat().st_mode), 0o640)

    def test_a_replay_touches_no_file(self):
        self.write("game/note.txt", "then")
        self.play("print(Files.read 'note.txt') Files.write('saved.txt', '') return Scene {}", "--record", "run.rec")
        (self.game / "saved.txt").unlink()
        self.write("game/note.txt", "now")
        before = contents(self.folder)
        for flags in ([], ["--with", "game"]):
            self.assertEqual(self.call("replay", "run.rec", "--headless", *flags).stdout, "then\n")
        self.assertEqual(contents(self.folder), before)

    @unittest.skipUnless(shutil.which("dpkg"), "the libraries are Debian's")
    def test_dkjson_and_inspect_work(self):
        for name in ("dkjson.lua", "inspect.lua"):
            shutil.copy(LIBRARIES / name, self.game)
        done = self.play("""local json, inspect = require "dkjson", require "inspect"
            Files.write("save.json", json.encode({ name = "Zoë", scores = { 1, 2.5 } }, { keyorder = { "name" } }))
            print(Files.read "save.json")
            print(inspect(json.decode(Files.read "save.json").scores[2]), inspect { 1, { "a" } })
            return Scene {}""")
        self.assertEqual(done.stdout, '{"name":"Zoë","scores":[1,2.5]}\n2.5\t{ 1, { "a" } }\n')
