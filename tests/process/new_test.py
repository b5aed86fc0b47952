"""`perigee new` and `perigee definitions`."""

import json
import resource
import signal
import subprocess

from harness import PERIGEE, REPOSITORY, ProjectTest

# Each leg holds a direction until the marble passes an x, and may then jump.
PLAY_THROUGH = """test("every star can be reached", function(t)
  t:load "main.lua"
  local marble = Scene.find "marble"
  local function roll(x, jump)
    local sign = x > marble.position.x and 1 or -1
    t:hold(sign > 0 and "d" or "a")
    t:stepUntil(function() return (marble.position.x - x) * sign > 0 end)
    if jump then t:press "space" t:step(25) end
    t:release(sign > 0 and "d" or "a")
    t:step(jump and 60 or 0)
  end
  local legs = { { 1.5, true }, { 6.5 }, { 6, true }, { 0.3, true }, { -5 }, { -3.3, true }, { 0.8, true }, { 6 } }
  for _, leg in ipairs(legs) do
    roll(leg[1], leg[2])
  end
  t:equal(#Scene.findAll "star", 0)
end)"""

# The marble chases each crate in turn, and goes back to the middle while one falls.
PLAY_THROUGH_3D = """test("every crate can be pushed off", function(t)
  t:load "main.lua"
  local marble = Scene.find "marble"
  t:stepUntil(function()
    local crate = Scene.findAll("crate")[1]
    if not crate then return true end
    local way = (crate.position.y > 0 and crate.position or vec3(0, 0, 0)) - marble.position
    t:release("w", "a", "s", "d")
    if math.abs(way.x) > 0.2 then t:hold(way.x > 0 and "d" or "a") end
    if math.abs(way.z) > 0.2 then t:hold(way.z > 0 and "s" or "w") end
  end, 3600)
end)"""


def allow_only_small_files():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))


class New(ProjectTest):
    def listing(self):
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*"))

    def test_the_game_passes_its_tests_and_the_check_and_can_be_won(self):
        self.call("new", "моя игра")
        self.assertEqual(self.call("check", "моя игра").stdout, "4 Lua files, 0 mistakes\n")
        self.write("моя игра/win_test.lua", PLAY_THROUGH)
        done = self.call("test")
        self.assertIn("3 passed, 0 failed", done.stdout)
        self.assertEqual(done.stderr, "")

    def test_the_3d_game_passes_its_tests_and_the_check_and_can_be_won(self):
        self.call("new", "--3d", ".")
        self.assertEqual(self.call("check", ".").stdout, "4 Lua files, 0 mistakes\n")
        self.assertEqual((self.folder / ".luals/perigee.lua").read_text(), self.call("definitions").stdout)
        self.write("win_test.lua", PLAY_THROUGH_3D)
        self.assertIn("3 passed, 0 failed", self.call("test").stdout)

    def test_the_editor_is_pointed_at_all_the_definitions(self):
        self.call("new", ".")
        [library] = json.loads((self.folder / ".luarc.json").read_text())["workspace.library"]
        written = (self.folder / library / "perigee.lua").read_text()
        self.assertTrue(written.startswith("---@meta\n"))
        for path in (REPOSITORY / "bindings/api").glob("*.lua"):
            self.assertIn(path.read_text().removeprefix("---@meta\n"), written)
        self.assertEqual(self.call("definitions").stdout, written)

    def test_a_file_in_the_way_is_kept_and_nothing_is_added(self):
        for name in "main.lua", ".luarc.json", ".luals/perigee.lua":
            self.write(name, "mine")
            before = self.listing()
            self.assertIn(f"{name}: File exists; nothing was changed", self.call("new", ".", status=2).stderr)
            self.assertEqual((self.listing(), (self.folder / name).read_text()), (before, "mine"))
            (self.folder / name).unlink()

    def test_it_does_not_write_through_a_dangling_link(self):
        (self.folder / "marble.lua").symlink_to("elsewhere.lua")
        self.call("new", ".", status=2)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["marble.lua"])

    def test_a_failed_write_leaves_nothing(self):
        done = subprocess.run(
            [PERIGEE, "new", "game"], cwd=self.folder, preexec_fn=allow_only_small_files, capture_output=True, text=True
        )
        self.assertIn("perigee.lua: File too large", done.stderr)
        self.assertEqual((done.returncode, self.listing()), (2, []))

    def test_bad_usage(self):
        self.write("file", "")
        for arguments, cause in [
            (["new"], "name a folder"),
            (["new", "a/b"], "cannot make a/b: No such file"),
            (["new", ""], "No such file"),
            (["new", "file"], "Not a directory"),
            (["new", "a", "--ticks=1"], "not an option"),
            (["new", "--3d"], "name a folder"),
            (["new", "--3d=yes", "a"], "--3d takes no value"),
            (["--3d", "a"], "--3d is not an option of 'perigee run'"),
            (["pack", "a", "--3d"], "--3d is not an option of 'perigee pack'"),
            (["definitions", "a"], "no path"),
        ]:
            self.assertIn(cause, self.call(*arguments, status=2).stderr)
        self.assertEqual(self.listing(), ["file"])
