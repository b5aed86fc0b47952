"""Every output says why it could not be written and fails the run, and a killed run leaves no temporary file."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import unittest

from harness import PATIENCE, PERIGEE, ProjectTest, system_scene, wait_until

NOBODY = 65534
FILE_FLAGS = ("--stats", "--trace", "--record", "--screenshot")
PLAY = ("run", ".", "--headless", "--ticks", "2")

linux_only = unittest.skipUnless(sys.platform == "linux", "needs /dev/full, and packing")


def game(action=""):
    return system_scene(f"function S:fixedUpdate() {action} end", 'GameObject { name = "ball", Rigidbody2D {} }')


class WriteTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("main.lua", game())

    def fail_with(self, *arguments, status=2, **options):
        """Returns what the run wrote to standard error."""
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "input": "", "env": self.env} | options
        done = subprocess.run(
            [PERIGEE, *arguments], check=False, cwd=self.folder, text=True, timeout=PATIENCE, **options
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr

    def temporary_files(self):
        return list(self.folder.rglob("*.tmp"))


@linux_only
class FullDisk(WriteTest):
    def setUp(self):
        super().setUp()
        self.full = os.open("/dev/full", os.O_WRONLY)
        self.addCleanup(os.close, self.full)

    def assert_output_is_lost(self, *arguments, **options):
        errors = self.fail_with(*arguments, stdout=self.full, **options)
        self.assertEqual(errors.count("cannot write to standard output: No space left on device"), 1, errors)

    def test_what_each_command_prints(self):
        self.write("a_test.lua", 'test("nothing", function() end)')
        self.call(*PLAY, "--record", "run.rec")
        for arguments in (
            (*PLAY, "--hash"),
            ("replay", "run.rec", "--headless", "--hash"),
            ("check", "."),
            ("test",),
            ("new", "game"),
            ("pack", "."),
            ("definitions",),
            ("--help",),
            ("--version",),
            ("--licenses",),
        ):
            with self.subTest(arguments):
                self.assert_output_is_lost(*arguments)

    def test_what_a_script_prints_keeps_its_cause_after_another_failure(self):
        for action in ('print "a line"', 'io.write "half a line"', 'io.write(("x"):rep(100000))'):
            with self.subTest(action):
                self.write("main.lua", game(action + ' Files.read "missing.txt"'))
                self.assert_output_is_lost(*PLAY)

    def test_what_the_console_prints(self):
        self.assert_output_is_lost("run", ".", "--headless", "--watch", input="1 + 1\nScene.quit()\n")

    def test_a_failing_status_of_the_game_is_kept(self):
        self.write("main.lua", game('print "bye" Scene.quit(7)'))
        self.assert_output_is_lost(*PLAY, status=7)

    def test_standard_error(self):
        self.fail_with(*PLAY, stderr=self.full, status=0)
        self.write("main.lua", game('io.stderr:write "careful"'))
        self.fail_with(*PLAY, stderr=self.full)

    def test_each_file_of_a_run(self):
        for flag in FILE_FLAGS:
            with self.subTest(flag):
                self.assertIn("cannot write /dev/full: No space left", self.fail_with(*PLAY, flag, "/dev/full"))


@linux_only
class ReadOnlyFolder(WriteTest):
    def setUp(self):
        super().setUp()
        (self.folder / "locked").mkdir(mode=0o555)
        self.options = {}
        if os.geteuid() == 0:
            # Permissions do not stop root, so a user with no rights runs a copy that such a user can reach.
            self.folder.chmod(0o755)
            shutil.copy(PERIGEE, self.folder / ".perigee")
            env = {name: value for name, value in self.env.items() if name != "LSAN_OPTIONS"}
            self.options = {"executable": "./.perigee", "user": NOBODY, "group": NOBODY, "extra_groups": [], "env": env}

    def assert_denied(self, path, *arguments, status=2):
        self.assertRegex(self.fail_with(*arguments, status=status, **self.options), f"{path}'?: Permission denied")

    def test_each_file_of_a_run(self):
        for flag in FILE_FLAGS:
            with self.subTest(flag):
                self.assert_denied("locked/out", *PLAY, flag, "locked/out")

    def test_pack_and_new(self):
        self.assert_denied("locked/game.run", "pack", ".", "--output", "locked/game.run")
        self.assert_denied("locked/game", "new", "locked/game")

    def test_the_files_of_a_script(self):
        for function in ("write", "append"):
            for path in ("locked/save.txt", "locked/new folder/save.txt"):
                with self.subTest(function=function, path=path):
                    self.write("main.lua", game(f'Files.{function}("{path}", "x")'))
                    self.assert_denied(path, *PLAY, status=1)


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))


class FileSizeLimit(WriteTest):
    def test_a_save_that_does_not_fit_keeps_the_old_one(self):
        self.write("save.txt", "old")
        for size in (2000, 200000):  # The first fits in the C library's buffer, so it fails only on closing.
            self.write("main.lua", game(f'Files.write("save.txt", ("x"):rep({size}))'))
            self.assertIn("'save.txt': File too large", self.fail_with(*PLAY, status=1, preexec_fn=limit_file_size))
            self.assertEqual(((self.folder / "save.txt").read_text(), self.temporary_files()), ("old", []))

    def test_a_value_that_does_not_fit_keeps_the_old_one(self):
        self.write("save.txt", "old")
        self.write("main.lua", game('Files.save("save.txt", { ("x"):rep(2000) })'))
        self.assertIn("Files.save: cannot write", self.fail_with(*PLAY, status=1, preexec_fn=limit_file_size))
        self.assertEqual(((self.folder / "save.txt").read_text(), self.temporary_files()), ("old", []))

    def test_a_write_from_the_console_fails_the_run(self):
        line = 'Files.write("save.txt", ("x"):rep(2000)) Scene.quit()\n'
        errors = self.fail_with("run", ".", "--headless", "--watch", input=line, preexec_fn=limit_file_size)
        self.assertIn("save.txt: cannot write it: File too large", errors)

    @linux_only
    def test_a_pack_that_does_not_fit_leaves_nothing(self):
        errors = self.fail_with("pack", ".", "--name", "game", preexec_fn=limit_file_size)
        self.assertIn("cannot write game.run: File too large", errors)
        self.assertEqual(os.listdir(self.folder), ["main.lua"])


class Killed(WriteTest):
    def kill_while_writing(self, *arguments):
        def attempt():
            running = self.start(*arguments)
            wait_until(lambda: self.temporary_files() or running.process.poll() is not None, "a write or the end")
            running.process.send_signal(signal.SIGKILL)
            running.finish()
            return self.temporary_files()

        wait_until(attempt, "a kill in the middle of a write")

    def test_the_next_run_of_a_game_removes_its_temporary_file(self):
        self.write("main.lua", game('text = text or ("x"):rep(1 << 24) Files.write("saves/slot", text)'))
        self.kill_while_writing("run", ".", "--headless")
        self.call(*PLAY)
        self.assertEqual(os.listdir(self.folder / "saves"), ["slot"])

    @linux_only
    def test_the_next_pack_removes_its_temporary_file(self):
        (self.folder / "large.bin").write_bytes(bytes(1 << 26))
        self.kill_while_writing("pack", ".", "--name", "game")
        (self.folder / "large.bin").unlink()
        self.call("pack", ".", "--name", "another")
        self.assertEqual(self.temporary_files(), [])
