"""What `perigee test` does with the files that a game writes."""

import os
import shutil

from harness import REPOSITORY, ProjectTest


class TestFiles(ProjectTest):
    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def passes(self, *bodies, flags=()):
        """Runs each body as a case, and returns whether the project is as it was."""
        self.write("a_test.lua", "".join(f'test("{n}", function(t)\n{body}\nend)\n' for n, body in enumerate(bodies)))
        before = self.contents()
        self.assertIn(f"{len(bodies)} passed, 0 failed", self.call("test", *flags).stdout)
        return self.contents() == before

    def test_a_case_reads_what_it_wrote_and_the_next_does_not(self):
        self.write("best.txt", "12")
        self.write("log.txt", "a")
        writes = """
          Files.write("best.txt", "99") Files.write("best.txt", "7") Files.write("empty.txt", "")
          Files.append("log.txt", "b") Files.append("log.txt", "\\0c") Files.append("new.txt", "n")
          Files.save("deep/er/game.sav", { stars = 3 })
          t:equal({ Files.read "best.txt", Files.read "./log.txt", Files.read "new.txt" }, { "7", "ab\\0c", "n" })
          t:equal(Files.read "empty.txt", "")
          t:equal(Files.load "deep/er/game.sav", { stars = 3 })"""
        reads = """
          t:equal({ Files.read "best.txt", Files.read "log.txt" }, { "12", "a" })
          t:equal(Files.read "new.txt", nil)
          t:equal(Files.load "deep/er/game.sav", nil)"""
        self.assertTrue(self.passes(writes, reads, writes))

    def test_scripts_and_assets_are_read_from_the_overlay(self):
        self.write("old.lua", "return 1")
        shutil.copy(REPOSITORY / "tests/lua/fixtures/tone.wav", self.folder)
        case = """
          Files.write("old.lua", "return 2") Files.write("made/new.lua", "return 3") Files.write("run.lua", "return 4")
          t:equal({ require "old", require "made.new", dofile "run.lua", loadfile "run.lua"() }, { 2, 3, 4, 4 })
          Files.write("level.lua", "return Scene { GameObject { name = 'made' } }")
          t:load "level.lua"
          t:that(Scene.find "made")
          Files.write("copy.wav", Files.read "tone.wav") Files.write("tone.wav", "no sound")
          Audio.play "copy.wav"
          t:equal(t:sounds(), { "copy.wav" })
          t:raises(function() Audio.play "tone.wav" end, "cannot load the sound")"""
        self.assertTrue(self.passes(case))

    def test_a_link_and_its_target_are_one_file(self):
        self.write("real/value.lua", "return 1")
        os.symlink("real", self.folder / "link")
        case = """Files.write("real/value.lua", "return 2") t:equal(require "link.value", 2)"""
        self.assertTrue(self.passes(case))

    def test_what_a_real_disk_refuses_is_refused(self):
        self.write("folder/file.txt", "")
        case = """
          Files.write("made/file.txt", "")
          for _, path in ipairs { "folder", "folder/file.txt/x", "made", "made/file.txt/x", "../x", ".hidden" } do
            t:raises(function() Files.write(path, "") end, path)
            t:raises(function() Files.append(path, "") end, path)
          end"""
        self.assertTrue(self.passes(case))
        self.passes(case, flags=["--write-files"])

    def test_write_files_writes_the_real_ones(self):
        self.write("best.txt", "12")
        self.passes('Files.write("best.txt", "99")', 't:equal(Files.read "best.txt", "99")', flags=["--write-files"])
        self.assertEqual((self.folder / "best.txt").read_text(), "99")

    def test_the_slingshots_tests_ignore_and_keep_a_players_save(self):
        shutil.copytree(REPOSITORY / "scripts/examples/slingshot", self.folder, dirs_exist_ok=True)
        self.write("progress.sav", "PerigeeSave { version = 1, value = { stars = { 3, 3, 3 }, volume = 0.1 } }")
        # Two cases are enough, and all of them would take long.
        chosen = 'local all = test local function test(name, f) if name:find "^running" or name:find "^options" then'
        source = (self.folder / "slingshot_test.lua").read_text()
        self.write("slingshot_test.lua", f"{chosen} all(name, f) end end {source}")
        before = self.contents()
        self.assertIn("2 passed, 0 failed", self.call("test").stdout)
        self.assertEqual(self.contents(), before)
