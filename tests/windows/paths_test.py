"""Windows' kinds of path, and its editors' ways of saving."""

from harness import system_scene
from wine import WineTest, windows_path

TRY_PATHS = """for path in Files.read("paths.txt"):gmatch "[^\\n]+" do
  local _, text = pcall(Files.read, path)
  local wrote = pcall(Files.write, path, "mine") or pcall(Files.append, path, "mine")
  if wrote or text == "secret" then print(path) end
end
return Scene {}"""


class Paths(WineTest):
    def test_spaces_and_any_letters_work_in_arguments_and_in_scripts(self):
        self.write("моя игра/уровни/水 1.lua", "return 'ζ'")
        self.write("моя игра/main.lua", "Files.write('счёт 😀.txt', dofile 'уровни/水 1.lua') return Scene {}")
        self.call("run", windows_path(self.folder / "моя игра") + "\\", "--headless", "--ticks=0")
        self.assertEqual((self.folder / "моя игра/счёт 😀.txt").read_text(), "ζ")

    def test_a_path_may_be_longer_than_260_letters(self):
        path = "/".join(["a folder with a long name"] * 12) + "/x.txt"
        self.headless(f"Files.write('{path}', 'deep') return Scene {{}}", "--ticks=0")
        self.assertEqual((self.folder / path).read_text(), "deep")

    def test_no_kind_of_path_leaves_the_project(self):
        self.write("secret.txt", "secret")
        absolute = windows_path(self.folder / "secret.txt")
        paths = [
            "..\\secret.txt",
            "a\\..\\..\\secret.txt",
            ".. /secret.txt",
            absolute,
            absolute.replace("\\", "/"),
            absolute[2:],
            "Z:../secret.txt",
            "\\\\?\\" + absolute,
            "//./" + absolute.replace("\\", "/"),
            "main.lua:stream",
            "main.lua.",
            "NUL",
            "a/con.txt",
            "COM1",
        ]
        self.write("game/paths.txt", "\n".join([*paths, "allowed.txt"]))
        self.write("game/main.lua", TRY_PATHS)
        self.assertEqual(self.call("run", "game", "--headless", "--ticks=0").stdout, "allowed.txt\n")
        self.assertEqual((self.folder / "secret.txt").read_text(), "secret")
        self.assertEqual({path.name for path in self.folder.glob("game/*")}, {"main.lua", "paths.txt", "allowed.txt"})

    def test_a_name_in_the_wrong_case_works_with_a_warning(self):
        self.write("Art/Ärger.txt", "found")
        done = self.headless(
            "print(Files.read 'art/ärger.txt', Files.read 'art/ärger.txt') return Scene {}", "--ticks=0"
        )
        self.assertEqual(done.stdout, "found\tfound\n")
        self.assertEqual(done.stderr.count("warning: the file is spelled 'Art/Ärger.txt'"), 1)

    def test_each_way_of_saving_reloads(self):
        def source(word):
            return (
                ("\ufeff" + system_scene(f"function S:fixedUpdate() print '{word}' end")).replace("\n", "\r\n").encode()
            )

        main = self.folder / "main.lua"
        main.write_bytes(source("first"))
        game = self.start("run", ".", "--headless", "--watch")
        game.expect("first")
        main.write_bytes(source("in place"))
        game.expect("in place")
        self.write("main.lua", source("renamed over"))
        game.expect("renamed over")
        main.rename(self.folder / "main.lua~")
        main.write_bytes(source("after a backup"))
        game.expect("after a backup")
