"""Listens to real mixing, which SDL's disk driver writes to a file."""

import array
import itertools
import math
import shutil
import wave

from display import WindowTest
from harness import REPOSITORY, wait_until

RATE, HEARD_FRAMES = 44100, 8820
# tone.ogg is half a second of the tone that write_tone gives by default, through `oggenc -q 6`.
HERTZ, PEAK = 441, 16000

SCENE = """local S = System {}
function S:fixedUpdate()
  for key, act in pairs { %s } do
    if Input.pressed(key) then act(self) print("did " .. key) end
  end
end
return Scene { Camera { background = "#203040" }, S {} }
"""


class Sound(WindowTest):
    def write_tone(self, hertz=HERTZ, seconds=1):
        rate = RATE // 2
        samples = (round(PEAK * math.sin(math.tau * hertz * i / rate)) for i in range(rate * seconds))
        self.write_frames("new.wav", samples, rate)
        (self.folder / "new.wav").replace(self.folder / "tone.wav")

    def begin(self, driver="disk", **keys):
        self.output = self.folder / "output.raw"
        self.env = self.env | {"SDL_AUDIODRIVER": driver, "SDL_DISKAUDIOFILE": str(self.output)}
        self.write_tone()
        shutil.copy(REPOSITORY / "tests" / "lua" / "fixtures" / "tone.ogg", self.folder)
        self.script = SCENE % ", ".join(f"{key} = function(self) {code} end" for key, code in keys.items())
        self.write("main.lua", self.script)
        self.open()

    def press(self, key):
        self.xdotool("key", key)
        self.game.expect(f"did {key}")

    def write_frames(self, name, samples, rate=RATE):
        with wave.open(str(self.folder / name), "wb") as file:
            file.setparams((1, 2, rate, 0, "NONE", ""))
            file.writeframes(array.array("h", samples).tobytes())

    def channel(self, side):
        data = self.output.read_bytes() if self.output.exists() else b""
        return array.array("h", data[: len(data) // 4 * 4])[side::2]

    def left_channel(self):
        return self.channel(0)

    def hear_levels(self, left, right):
        """Waits until the latest frame has those samples."""
        wait_until(lambda: [*self.channel(0)[-1:], *self.channel(1)[-1:]] == [left, right], f"{left} and {right}")

    def sounding(self, frames=1):
        """The left samples from the first that is not silent, once there are that many."""

        def heard():
            return list(itertools.dropwhile(lambda sample: sample == 0, self.left_channel()))

        wait_until(lambda: len(heard()) >= frames, "enough sound")
        return heard()

    def hear(self, hertz, volume):
        """Waits until the latest fifth of a second, all of it mixed after this call, is that tone."""
        start = len(self.left_channel())

        def matches():
            samples = self.left_channel()[start:][-HEARD_FRAMES:]
            if len(samples) < HEARD_FRAMES:
                return False
            heard_hertz = sum(a < 0 <= b for a, b in zip(samples, samples[1:])) * RATE / HEARD_FRAMES
            heard_volume = math.sqrt(2 * sum(sample * sample for sample in samples) / HEARD_FRAMES) / PEAK
            return abs(heard_hertz - hertz) <= 5 and abs(heard_volume - volume) <= 0.02 * volume

        wait_until(matches, f"{hertz} Hz at volume {volume}")

    def hear_silence(self):
        self.hear(0, 0)

    def test_volume_pitch_pause_and_stop(self):
        self.begin(
            a="self.sound = Audio.play('tone.wav', { volume = 0.5, pitch = 2, loop = true })",
            b="self.sound.volume, self.sound.pitch = 0.25, 0.75",
            c="self.sound:stop()",
        )
        self.press("a")
        self.hear(2 * HERTZ, 0.5)
        self.press("b")
        self.hear(0.75 * HERTZ, 0.25)
        self.xdotool("key", "F6")
        self.hear_silence()
        self.xdotool("key", "F6")
        self.hear(0.75 * HERTZ, 0.25)
        self.press("c")
        self.hear_silence()

    def test_a_sound_plays_once_and_whole(self):
        self.begin(a="Audio.play('tone.ogg', { pitch = 2 })")
        self.press("a")
        wait_until(lambda: any(self.left_channel()), "a sound")
        self.hear_silence()
        sounding = [frame for frame, sample in enumerate(self.left_channel()) if sample]
        self.assertAlmostEqual((sounding[-1] - sounding[0]) / RATE, 0.25, delta=0.005)

    def test_a_new_scene_stops_loops_but_not_music(self):
        self.begin(
            a="Audio.play('tone.wav', { loop = true })",
            b="Audio.playMusic('tone.ogg', { volume = 0.5 }) Scene.restart()",
            c="Audio.stopMusic()",
        )
        self.press("a")
        self.hear(HERTZ, 1)
        self.press("b")
        self.hear(HERTZ, 0.5)
        self.xdotool("key", "F6")
        self.hear_silence()
        self.xdotool("key", "F6")
        self.hear(HERTZ, 0.5)
        self.press("c")
        self.hear_silence()

    def test_saves_reach_loops_and_music_unless_damaged(self):
        self.begin(
            a="self.sound = Audio.play('tone.wav', { loop = true })",
            b="self.sound:stop() Audio.playMusic('tone.wav', { volume = 0.5 })",
        )
        self.press("a")
        self.write_tone(600)
        self.hear(600, 1)
        self.write("tone.wav", "RIFF and no more")
        self.game.expect("damaged WAV")
        self.press("b")
        self.hear(600, 0.5)
        self.write_tone(300)
        self.hear(300, 0.5)

    def test_a_files_loop_plays_once_and_only_if_its_save_is_applied(self):
        self.begin(a="Audio.play('tone.wav', { volume = 0 })")
        self.press("a")
        self.write("main.lua", "Audio.play('tone.wav', { loop = true }) error('undone')\n" + self.script)
        self.game.expect("undone")
        self.hear_silence()
        self.assertFalse(any(self.left_channel()))
        for pitch in (1, 2):
            self.write("main.lua", f"Audio.play('tone.wav', {{ loop = true, pitch = {pitch} }})\n" + self.script)
            self.hear(pitch * HERTZ, 1)

    def test_pan_and_the_two_volumes(self):
        self.write_frames("level.wav", [8000] * RATE)
        self.begin(
            a="self.sound = Audio.play('level.wav', { loop = true, pan = -0.75 })",
            b="self.sound.pan, Audio.volume, Audio.musicVolume = 1, 0.5, 0.25",
            c="Audio.playMusic('level.wav') Scene.restart()",
        )
        for key, left, right in (("a", 8000, 2000), ("b", 0, 4000), ("c", 1000, 1000)):
            self.press(key)
            self.hear_levels(left, right)

    def test_music_loops_from_the_exact_frame(self):
        ramp = list(range(1, 9001))
        self.write_frames("ramp.wav", ramp)
        self.begin(a=f"Audio.playMusic('ramp.wav', {{ loopStart = 1234 / {RATE} }})")
        self.press("a")
        expected = ramp + 3 * ramp[1234:]
        self.assertEqual(self.sounding(len(expected))[: len(expected)], expected)

    def test_a_resampled_loop_does_not_click(self):
        self.write_frames("wave.wav", (round(PEAK * math.cos(math.tau * i / 120)) for i in range(9600)), 48000)
        self.begin(a="Audio.playMusic('wave.wav', { loopStart = 0.1 })")
        self.press("a")
        samples = self.sounding(RATE // 2)[100:]
        steepest = PEAK * math.tau * 400 / RATE
        self.assertLess(max(abs(b - a) for a, b in zip(samples, samples[1:])), 1.1 * steepest)

    def test_a_file_at_another_rate_loops_with_no_click_as_a_sound_and_as_music(self):
        self.begin(
            a="self.sound = Audio.play('pcm.wav', { loop = true })",
            b="self.sound:stop() Audio.playMusic('tone.flac', { volume = 0.5 })",
        )
        for key, name, volume in (("a", "pcm.wav", 1), ("b", "tone.flac", 0.5)):
            shutil.copy(REPOSITORY / "tests" / "sounds" / name, self.folder)
            self.press(key)
            self.hear(200, volume * 16384 / PEAK)
            start = len(self.left_channel())
            wait_until(lambda start=start: len(self.left_channel()) > start + RATE // 2, "two more loops")
            samples = self.left_channel()[start:]
            steepest = volume * 16384 * math.tau * 200 / RATE
            self.assertLess(max(abs(b - a) for a, b in zip(samples, samples[1:])), 1.01 * steepest)

    def test_music_fades_in_across_and_out(self):
        self.write_frames("low.wav", [4410] * RATE)
        self.write_frames("high.wav", [8820] * RATE)
        self.begin(
            a="Audio.playMusic('low.wav', { fade = 0.1 })",
            b="Audio.playMusic('high.wav', { fade = 0.1 })",
            c="Audio.stopMusic { fade = 0.2 }",
        )
        for key, level in (("a", 4410), ("b", 8820), ("c", 0)):
            self.press(key)
            self.hear_levels(level, level)
        # Each fade moves by one in a frame.
        samples = self.sounding()
        self.assertLessEqual(samples[0], 2)
        self.assertLessEqual(max(abs(b - a) for a, b in zip(samples, samples[1:])), 2)
        self.assertAlmostEqual(sum(4420 < sample < 8810 for sample in samples), 2 * 4390, delta=10)

    def test_no_device_is_no_error(self):
        self.begin(driver="none", a="Audio.play('tone.wav'):stop() Audio.playMusic('tone.ogg')", b="Scene.quit()")
        self.press("a")
        self.game.expect("no sound device")
        self.press("b")
        self.assertEqual(self.game.finish(), 0)
