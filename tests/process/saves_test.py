"""Files.save and Files.load, on real files."""

from harness import REPOSITORY, ProjectTest

SAMPLE = (REPOSITORY / "tests/saves/version1.sav").read_bytes()
VALUE = r"""{
  "first", [-3] = math.maxinteger, [0.5] = -0.0, [true] = 0.1 + 0.2, ["two words"] = false, best = math.huge,
  bytes = "\0\255\r\n\"\\", name = "Zoë 日本", levels = { { stars = 3, time = 0.1 }, {} },
  order = { 1, 2.0, true, [7] = 1e100 }, spawn = vec2(1.5, -2),
}"""


class Saves(ProjectTest):
    def play(self, code):
        self.write("main.lua", f"{code}\nreturn Scene {{}}\n")
        return self.call("run", ".", "--headless", "--ticks", "1").stdout

    def load_error(self, content):
        (self.folder / "a.sav").write_bytes(content)
        return self.play('print(pcall(Files.load, "a.sav"))')

    def test_a_value_is_written_as_the_sample(self):
        self.play(f'Files.save("saves/a.sav", {VALUE})')
        self.assertEqual((self.folder / "saves/a.sav").read_bytes(), SAMPLE)

    def test_the_sample_loads_however_an_editor_saved_it(self):
        for content in (
            SAMPLE,
            b"\xef\xbb\xbf" + SAMPLE.replace(b"\n", b"\r\n"),
            SAMPLE.replace(b"\n", b"\r").rstrip(),
            b"-- mine\n" + SAMPLE.replace(b"  ", b"\t"),
        ):
            (self.folder / "a.sav").write_bytes(content)
            self.play('Files.save("b.sav", Files.load "a.sav")')
            self.assertEqual((self.folder / "b.sav").read_bytes(), SAMPLE)

    def test_numbers_and_bytes_come_back_exactly(self):
        code = """
local list = { math.mininteger, 2 ^ 53, 5e-324, 1.7976931348623157e308, -math.huge, "", "]]--" }
for _ = 1, 500 do
  list[#list + 1] = string.unpack("d", string.pack("i8", math.random(0)))
  list[#list + 1] = string.pack("i8", math.random(0))
end
local keyed = {}
for index, value in ipairs(list) do if value == value then keyed[value] = index end end
Files.save("a.sav", { list, keyed, 0 / 0 })
local back, same = Files.load "a.sav", 0
for index, value in ipairs(list) do
  local isSame = ("%q"):format(back[1][index]) == ("%q"):format(value) and back[2][value] == keyed[value]
  same = same + (isSame and 1 or 0)
end
print(same, back[3] ~= back[3])"""
        self.assertEqual(self.play(code), "1007\ttrue\n")
        (self.folder / "a.sav").read_bytes().decode("utf-8")

    def test_a_missing_file_is_nil_and_a_message(self):
        self.assertRegex(self.play('print(Files.load "gone.sav")'), r"^nil\tgone.sav: ")

    def test_every_truncation_is_an_error(self):
        (self.folder / "a.sav").write_bytes(SAMPLE.rstrip())
        code = """
local text, refused = Files.read "a.sav", 0
for size = 0, #text - 1 do
  Files.write("b.sav", text:sub(1, size))
  local loaded, problem = pcall(Files.load, "b.sav")
  refused = refused + (not loaded and problem:find "'b.sav' is damaged" and 1 or 0)
end
print(refused)"""
        self.assertEqual(int(self.play(code)), len(SAMPLE.rstrip()))

    def test_damage_is_named_and_no_code_runs(self):
        head = b"PerigeeSave { version = 1,\nvalue = "
        for content, cause in (
            (b"", "it is empty"),
            (b"return {}", "does not begin with PerigeeSave"),
            (SAMPLE[:100], "it is cut off"),
            (SAMPLE + SAMPLE, "more text after its end"),
            (SAMPLE.decode().encode("utf-16"), "not UTF-8"),
            (SAMPLE.replace(b"version = 1", b"version = 2"), "version 2 of the save format"),
            (head + b"print('ran') }", "at line 2: expected a value, found 'print'"),
            (head + b"{ a = 1, a = 2 } }", "the key 'a' appears twice"),
            (head + b"{ [nan] = 1 } }", "a key must be"),
            (head + b'"\\q" }', "unknown escape"),
            (head + b"{" * 100000, "nested more than 100 deep"),
            (head + b" " * (16 << 20), "larger than 16 MB"),
        ):
            with self.subTest(cause):
                self.assertRegex(self.load_error(content), rf"^false\t.*Files.load: 'a.sav' .*{cause}.*\n$")

    def test_what_cannot_be_saved_is_named_and_leaves_the_last_save(self):
        (self.folder / "a.sav").write_bytes(SAMPLE)
        for value, cause in (
            ("nil", "expected a value to save, got nil"),
            ("{ levels = { { done = print } } }", "value.levels[1].done: it is a function"),
            ("{ clock = Time }", "value.clock: it is a Time"),
            ("{ class = Component {} }", "value.class: it is a class"),
            ("{ a = { [{}] = 1 } }", "value.a: one of its keys is a table"),
            ("(function(t) t.a.b = t return t end) { a = {} }", "value.a.b: it contains itself"),
            ("(function(t) for _ = 1, 100 do t = { t } end return t end) {}", "nested more than 100 deep"),
            ("(function(t) for _ = 1, 60 do t = { t, t } end return t end) {}", "larger than 16 MB"),
        ):
            with self.subTest(cause):
                self.assertIn(cause, self.play(f'print(pcall(Files.save, "a.sav", {value}))'))
                self.assertEqual((self.folder / "a.sav").read_bytes(), SAMPLE)
