"""Sound files are judged with no device, and headless too."""

from harness import REPOSITORY, ProjectTest, system_scene

FIXTURES = REPOSITORY / "tests" / "lua" / "fixtures"


class SoundFiles(ProjectTest):
    def play(self, name, content, status):
        (self.folder / name).write_bytes(content)
        return self.headless(system_scene(f"function S:start() Audio.play '{name}' end"), "--ticks", "2", status=status)

    def test_damage_is_an_error_at_the_line_that_plays(self):
        for name in ("tone.wav", "tone.ogg"):
            whole = (FIXTURES / name).read_bytes()
            self.assertEqual(self.play(name, whole, status=0).stderr, "")
            for size in (0, 3, 30, len(whole) // 2, len(whole) - 2):
                with self.subTest(name=name, size=size):
                    self.assertRegex(self.play(name, whole[:size], status=1).stderr, f"main.lua:2: .*'{name}'")

    def test_every_format_is_accepted_in_silence(self):
        for path in (REPOSITORY / "tests" / "sounds").glob("*.*"):
            with self.subTest(path.name):
                self.assertEqual(self.play("sound", path.read_bytes(), status=0).stderr, "")

    def test_a_chain_of_different_formats_gets_one_warning(self):
        chain = (FIXTURES / "tone.ogg").read_bytes() + (REPOSITORY / "tests" / "sounds" / "centre.ogg").read_bytes()
        self.assertRegex(self.play("a.ogg", chain, status=0).stderr, r"\Aa\.ogg: warning: it chains recordings.*\n\Z")

    def test_an_absurd_sample_rate_is_refused(self):
        content = bytearray((FIXTURES / "tone.wav").read_bytes())
        content[24:28] = (1).to_bytes(4, "little")
        self.assertIn("sample rate", self.play("tone.wav", content, status=1).stderr)

    def test_a_changed_byte_in_an_ogg_is_found(self):
        content = bytearray((FIXTURES / "tone.ogg").read_bytes())
        content[-100] ^= 1
        self.assertIn("damaged Ogg", self.play("tone.ogg", content, status=1).stderr)
