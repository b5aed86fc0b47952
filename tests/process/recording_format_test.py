"""The format of recordings, read and written here from docs/formats.md alone."""

import struct
import zlib

from harness import REPOSITORY, ProjectTest

SAMPLE = (REPOSITORY / "tests/recordings/version1.rec").read_bytes()
SAMPLE_2 = (REPOSITORY / "tests/recordings/version2.rec").read_bytes()
EARLIER = (REPOSITORY / "tests/recordings/release-0.1.0.rec").read_bytes()
MAGIC = bytes.fromhex("895047520d0a1a0a")


def encode(records, version=1):
    parts = [MAGIC + struct.pack("<I", version)]
    for kind, payload in records:
        parts += [kind.encode() + struct.pack("<I", len(payload)), payload]
    data, check = b"", 0
    for part in parts:
        check = zlib.crc32(part, check)
        data += part + struct.pack("<I", check)
    return data


def decode(data):
    records, at = [], 16
    while at < len(data):
        (size,) = struct.unpack_from("<I", data, at + 1)
        records.append((chr(data[at]), data[at + 9 : at + 9 + size]))
        at += 13 + size
    return records


def text(words):
    return struct.pack("<I", len(words.encode())) + words.encode()


def response(operation, path, content):
    return "A", struct.pack("<BBIII", operation, 0, 0, path, content)


def game(scene):
    return "G", struct.pack("<Qq", 0, 0) + text("0.1") + text(scene) + struct.pack("<I", 0)


def made_by(release, records):
    (kind, payload), rest = records[0], records[1:]
    (size,) = struct.unpack_from("<I", payload, 16)
    return [(kind, payload[:16] + text(release) + payload[20 + size :]), *rest]


class Format(ProjectTest):
    def replay(self, data, status=0):
        (self.folder / "some.rec").write_bytes(data)
        return self.call("replay", "some.rec", "--headless", status=status)

    def release(self):
        return self.call("--version").stdout.split()[1]

    def assert_refused(self, data, words):
        done = self.replay(data, status=2)
        self.assertRegex(done.stderr, f"^perigee: cannot replay some.rec: .*{words}")
        self.assertEqual(done.stdout, "")

    def test_the_sample_is_as_documented_and_has_every_kind(self):
        self.assertEqual(encode(decode(SAMPLE)), SAMPLE)
        self.assertEqual({kind for kind, _ in decode(SAMPLE)}, set("GBAIMLTRECUZ"))
        self.assertEqual(encode(decode(SAMPLE_2), version=2), SAMPLE_2)
        self.assertEqual({kind for kind, _ in decode(SAMPLE_2)}, set("GBAIMPWFLTRECUZ"))

    def test_a_change_from_the_debugger_runs_at_its_line_in_its_frame(self):
        scene = b"local word = 'old'\nprint(word)\nprint(word)\nreturn Scene {}"
        start = [game("main.lua"), ("B", b"main.lua"), ("B", scene), response(0, 0, 1)]

        def with_statement(lines, frame, lua):
            statement = ("S", struct.pack("<IqQI", 0, lines, 0, frame) + text(lua))
            return encode([*start, statement, ("L", b"\0"), ("Z", b"")], version=2)

        self.assertEqual(self.replay(with_statement(3, 1, "word = 'new'")).stdout, "old\nnew\n")
        self.assertIn("there is no such frame", self.replay(with_statement(3, 2, "word = 'new'")).stderr)
        self.assert_refused(with_statement(-1, 1, ""), "damaged")

    def test_the_sample_of_version_2_plays_its_pads_wheel_text_and_fingers(self):
        done = self.replay(SAMPLE_2)
        self.assertEqual(
            done.stdout.splitlines(),
            ["pad2\ttrue\tfalse\t-0.5", "wheel\t-2.0\tЖук", "finger\t7\tvec2(1.5, 2)\tvec2(30, 40)\ttrue", "console"],
        )
        self.assertIn("60 ticks replayed; checkpoints that match: 1 of 1", done.stderr)

    def test_impossible_input_is_refused(self):
        finger = struct.pack("<IB4d", 1, 0, 0, 0, 0, 0)
        for record in [
            ("P", bytes([32]) + bytes(96)),
            ("P", bytes(95) + struct.pack("<h", 1001)),
            ("W", struct.pack("<d", float("inf")) + text("")),
            ("W", bytes(8) + text("x" * 256)),
            ("W", bytes(8) + text("\n")),
            ("W", bytes(8) + struct.pack("<IB", 1, 0xFF)),
            ("F", bytes([11]) + finger * 11),
            ("F", bytes([2]) + finger),
            ("F", bytes([1]) + bytes(len(finger))),
        ]:
            with self.subTest(record):
                self.assert_refused(encode([game("main.lua"), ("L", b"\0"), record], version=2), "makes no sense")

    # It has no bodies, so a correction to the physics does not change it.
    def test_the_sample_plays_as_it_did(self):
        done = self.replay(SAMPLE)
        self.assertEqual(
            done.stdout.splitlines(),
            [
                "awake\t3\tsample\t1800000000\t701",
                "space\t1.5\t-2.25\t-0.5",
                "one\tone two\ttrue\tfalse",
                "console\twalker",
                "goodbye\t220\t4.0",
                "awake\t3\tsample\t1800000001\t872",
            ],
        )
        self.assertIn("70 ticks replayed; checkpoints that match: 2 of 2", done.stderr)

    def test_what_a_later_release_may_add_is_skipped(self):
        records = [(kind, payload if kind == "B" else payload + b"more") for kind, payload in decode(SAMPLE)]
        records.insert(5, ("n", b"a note"))
        self.assertEqual(self.replay(encode(records)).stdout, self.replay(SAMPLE).stdout)

    def test_refusals_name_their_cause(self):
        records = decode(SAMPLE)
        self.assert_refused(b"", "is empty")
        self.assert_refused(b"return Scene {}", "not a Perigee recording")
        self.assert_refused(b"\x89PNG\r\n\x1a\n", "not a Perigee recording")
        self.assert_refused(SAMPLE[:9], "cut short")
        self.assert_refused(SAMPLE.replace(b"\r\n", b"\n"), "damaged")
        self.assert_refused(SAMPLE + b"\n", "damaged")
        self.assert_refused(SAMPLE[:300] + b"?" + SAMPLE[301:], r"damaged: the record at byte \d+")
        self.assert_refused(encode(records, version=3), "needs a newer Perigee: its format is version 3")
        self.assert_refused(encode(records[:5] + [("N", b"")] + records[5:]), "needs a newer Perigee")
        self.assert_refused(encode([game("main.lua"), response(0, 0, 1)]), "makes no sense")
        self.assertIn("missing.rec: No such file", self.call("replay", "missing.rec", status=2).stderr)
        self.assertIn("Is a directory", self.call("replay", ".", status=2).stderr)

    def test_a_wrong_hash_is_a_divergence(self):
        for offset, words in [(0, "physics differs"), (8, "script state differs")]:
            records = [
                (kind, payload[:offset] + bytes(8) + payload[offset + 8 :] if kind == "C" else payload)
                for kind, payload in made_by(self.release(), decode(SAMPLE))
            ]
            self.assertIn(f"diverged at checkpoint 1, tick 60: {words}", self.replay(encode(records), status=1).stderr)

    # Its soft bodies ended up inside each other, so its last checkpoint cannot match.
    def test_a_recording_of_an_earlier_release_plays_to_its_end(self):
        done = self.replay(EARLIER)
        self.assertEqual(done.stdout, "tick 60\ntick 120\ntick 180\n")
        notice, summary = done.stderr.splitlines()
        self.assertEqual(
            notice,
            "perigee: some.rec is from an earlier release, Perigee 0.1.0, and may diverge where physics was corrected",
        )
        self.assertRegex(summary, "180 ticks replayed; checkpoints that match: [0-2] of 3$")
        self.assert_refused(EARLIER[:300] + b"?" + EARLIER[301:], "damaged")

    def test_only_an_earlier_release_may_diverge(self):
        for release in ("0.0.9", "0.1", "0.1.10"):
            self.assertIn("earlier release", self.replay(encode(made_by(release, decode(EARLIER)))).stderr)
        for release in (self.release(), self.release() + ".1", "0.100.0", "10.0.0", "", "0.1.0-other"):
            with self.subTest(release):
                stderr = self.replay(encode(made_by(release, decode(EARLIER))), status=1).stderr
                self.assertIn("diverged at checkpoint", stderr)
                self.assertNotIn("earlier release", stderr)
                self.assertEqual("whose results may differ" in stderr, release != self.release())

    def test_an_earlier_release_does_not_excuse_a_script_error(self):
        records = [
            (kind, payload.replace(b"print(", b"error(") if kind == "B" else payload)
            for kind, payload in decode(EARLIER)
        ]
        self.assertIn("a script failed, unlike in the recording", self.replay(encode(records), status=1).stderr)

    def test_todays_scripts_are_held_to_a_recording_of_an_earlier_release(self):
        self.write("today.lua", "return Scene {}")
        (self.folder / "some.rec").write_bytes(EARLIER)
        stderr = self.call("replay", "some.rec", "--headless", "--with", "today.lua", status=1).stderr
        self.assertEqual(stderr.count("earlier release"), 1)
        self.assertIn("diverged at checkpoint 1", stderr)

    def test_a_screenshot_is_as_wide_as_the_recorded_window(self):
        records = [
            (kind, payload[:-8] + struct.pack("<d", 900) if kind == "I" else payload)
            for kind, payload in decode(SAMPLE)
        ]
        (self.folder / "some.rec").write_bytes(encode(records))
        self.call("replay", "some.rec", "--headless", "--screenshot", "end.png")
        self.assertEqual(self.picture("end.png").width, 900)

    def test_paths_in_a_recording_lead_to_no_real_file(self):
        self.write("mine.lua", "print('my script') return Scene {}")
        mine = str(self.folder / "mine.lua").encode()
        script = b"""Files.write("a", "lost") Files.write("new", "") print(Files.read("a"))
          print(Files.read("mine.lua"), (pcall(require, "mine"))) return Scene {}"""
        blobs = [("B", blob) for blob in (b"main.lua", script, b"a", mine)]
        done = self.replay(
            encode([game("main.lua"), *blobs, response(0, 0, 1), response(4, 2, 3), ("L", b"\0"), ("Z", b"")])
        )
        self.assertEqual(done.stdout, "nil\ta: it is not in the recording\nnil\tfalse\n")
        for scene in ("mine.lua", mine.decode()):
            self.assertEqual(self.replay(encode([game(scene), ("L", b"\0"), ("Z", b"")]), status=1).stdout, "")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["mine.lua", "some.rec"])
        self.assertIn("my script", (self.folder / "mine.lua").read_text())
