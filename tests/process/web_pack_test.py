"""What `perigee pack --target web` writes. The runtime here is a stand-in; tests/web plays the real one."""

import shutil
import subprocess
import zipfile
from html.parser import HTMLParser

from harness import NO_DISPLAY, PATIENCE, PERIGEE, REPOSITORY, ProjectTest
from pack_test import parse

RUNTIME = b"not really compressed"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], {}
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        if self.tags:
            self.texts.setdefault(self.tags[-1][0], data)


class WebPack(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("tool/runtimes/web/perigee.wasm.xz", RUNTIME)
        shutil.copytree(REPOSITORY / "scripts/web/player", self.folder / "tool/runtimes/web", dirs_exist_ok=True)
        shutil.copy(PERIGEE, self.folder / "tool/perigee")
        self.write("game/main.lua", "return Scene {}")

    def pack(self, *flags, status=0):
        command = [self.folder / "tool/perigee", "pack", "game", "--target=web", *flags]
        done = subprocess.run(
            command, cwd=self.folder, env=NO_DISPLAY, text=True, capture_output=True, timeout=PATIENCE
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout + done.stderr

    def files_in(self, name):
        return {path.name: path.read_bytes() for path in (self.folder / name).iterdir()}

    def test_a_folder_and_a_zip_have_the_same_files_with_the_page_at_the_top(self):
        self.write("game/art/ä.txt", "text")
        self.assertIn("packed 2 files into game-web", self.pack())
        self.pack("--output=game.zip")
        with zipfile.ZipFile(self.folder / "game.zip") as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        self.assertEqual(files, self.files_in("game-web"))
        self.assertEqual(
            parse(files["game.pack"]), ("game", "main.lua", {"art/ä.txt": b"text", "main.lua": b"return Scene {}"})
        )
        bar = dict(Page(files["index.html"].decode()).tags)["progress"]
        self.assertEqual(int(bar["max"]), len(RUNTIME) + len(files["game.pack"]))

    def test_a_title_stays_text(self):
        self.pack()
        plain = Page((self.folder / "game-web/index.html").read_text(encoding="utf-8"))
        self.assertEqual(plain.texts["title"], "game")
        title = "</title><script>alert('é')</script> &amp; \"{{bytes}}\" <!--"
        self.write("game/main.lua", f"return Scene {{ Window {{ title = [[{title}]] }} }}")
        self.pack()
        page = Page((self.folder / "game-web/index.html").read_text(encoding="utf-8"))
        self.assertEqual((page.texts["title"], page.texts["h1"]), (title, title))
        self.assertEqual([tag for tag, _ in page.tags], [tag for tag, _ in plain.tags])

    def test_earlier_packs_in_the_project_are_left_out(self):
        self.pack("--output=game/first.zip")
        first = (self.folder / "game/first.zip").read_bytes()
        self.pack("--output=game/site")
        self.assertIn("packed 1 file ", self.pack("--output=game/first.zip"))
        self.assertEqual((self.folder / "game/first.zip").read_bytes(), first)

    def test_it_replaces_only_a_pack_and_keeps_what_was_added_to_that(self):
        self.write("blog/index.html", "mine")
        self.write("mine.zip", "PK and more")
        for output in "blog", "mine.zip", "game":
            self.assertIn("is not a packed game", self.pack(f"--output={output}", status=2))
        self.assertEqual(self.files_in("blog"), {"index.html": b"mine"})
        (self.folder / "site").mkdir()
        self.pack("--output=site")
        self.write("site/CNAME", "mine")
        self.write("game/main.lua", "return Scene { }")
        self.pack("--output=site/")
        files = self.files_in("site")
        self.assertEqual((files["CNAME"], parse(files["game.pack"])[2]), (b"mine", {"main.lua": b"return Scene { }"}))

    def test_refusals_write_nothing(self):
        self.assertIn("cannot write missing/site", self.pack("--output=missing/site", status=2))
        with (self.folder / "game/film").open("wb") as film:
            film.truncate(500_000_001)
        self.assertIn("cannot pack film: a game for browsers can have at most 500 MB", self.pack(status=2))
        shutil.rmtree(self.folder / "tool/runtimes")
        self.assertIn("'./dev pack GAME --target web' builds it", self.pack(status=2))
        self.assertFalse((self.folder / "game-web").exists())
