#!/usr/bin/env python3
"""Writes the examples' sounds. A sound is a list of samples from -1 to 1."""

import math
import random
import struct
import wave
from pathlib import Path
from typing import Optional

RATE = 22050
CHORD_ROOTS = (130.8, 110.0, 87.3, 98.0)  # C, A, F and G
EXAMPLES = Path(__file__).resolve().parent / "examples"

Sound = list[float]


def fade(samples: Sound) -> Sound:
    """Rises within 2 ms and dies away to nothing."""
    return [sample * min(1, i / (0.002 * RATE)) * (1 - i / len(samples)) ** 2 for i, sample in enumerate(samples)]


def tone(seconds: float, start_hertz: float, end_hertz: Optional[float] = None, brightness: float = 0.0) -> Sound:
    """A gliding note. Brightness adds the odd harmonics of a square wave."""
    count, phase, samples = int(seconds * RATE), 0.0, []
    for i in range(count):
        phase += math.tau * start_hertz * ((end_hertz or start_hertz) / start_hertz) ** (i / count) / RATE
        samples.append(math.sin(phase) + brightness * (math.sin(3 * phase) / 3 + math.sin(5 * phase) / 5))
    return fade(samples)


def noise(seconds: float, start_hertz: float, end_hertz: float) -> Sound:
    """Hiss through a gliding low-pass filter."""
    count, level, dice, samples = int(seconds * RATE), 0.0, random.Random(0), []
    for i in range(count):
        share = 1 - math.exp(-math.tau * start_hertz * (end_hertz / start_hertz) ** (i / count) / RATE)
        level += share * (dice.uniform(-1, 1) - level)
        samples.append(level / math.sqrt(share))
    return fade(samples)


def mix(*sounds: Sound) -> Sound:
    return [sum(sound[i] for sound in sounds if i < len(sound)) for i in range(max(map(len, sounds)))]


def notes(step: float, *hertz: float) -> Sound:
    """Each note starts `step` seconds after the one before."""
    return mix(*([0.0] * int(i * step * RATE) + tone(3 * step, note, brightness=0.5) for i, note in enumerate(hertz)))


def looped(seconds: float, sound: Sound) -> Sound:
    """Wraps what rings on past the end round to the start."""
    count = round(seconds * RATE)
    return mix(sound[:count], sound[count:])


def drone(hertz: float) -> Sound:
    """Ten whole cycles, so that it loops without a seam."""
    cycle = round(RATE / hertz)
    return [sum(math.sin(math.tau * n * i / cycle + n * n) / n for n in range(1, 13)) for i in range(10 * cycle)]


def chimes(step: float, ring: float, *semitones: Optional[int]) -> Sound:
    """A music box's tune, in semitones from middle C, with None for a rest. Each note rings for `ring` seconds."""
    samples = [0.0] * int((len(semitones) * step + ring) * RATE)
    for i, semitone in enumerate(semitones):
        if semitone is not None:
            hertz = 261.63 * 2 ** (semitone / 12)
            note = mix(tone(ring, hertz), scaled(0.3, tone(ring / 3, 2 * hertz)))
            for at, sample in enumerate(note, int(i * step * RATE)):
                samples[at] += sample
    return samples


def scaled(gain: float, sound: Sound) -> Sound:
    return [gain * sample for sample in sound]


def lullaby() -> Sound:
    """Four bars of a tune over broken chords of A minor, F, C and G."""
    rest = None
    bars = (
        (16, rest, 14, 12, 9, rest, 12, 14),
        (12, rest, rest, 9, 5, rest, 9, 12),
        (16, rest, 19, 16, 12, rest, 14, 16),
        (14, rest, rest, 11, 7, rest, 11, rest),
    )
    chords = ((-15, -8, 0, -8), (-19, -12, -3, -12), (-12, -5, 4, -5), (-17, -10, -1, -10))
    tune = chimes(0.36, 1.1, *(note for bar in bars for note in bar))
    echo = [0.0] * int(0.54 * RATE) + scaled(0.25, tune)
    return looped(11.52, mix(tune, echo, chimes(0.72, 2, *(note for chord in chords for note in chord))))


SOUNDS = {
    "cannon/sounds/fire.wav": mix(noise(0.6, 2500, 90), tone(0.35, 130, 38)),
    "cannon/sounds/bounce.wav": mix(tone(0.1, 340, 190), noise(0.03, 3000, 800)),
    "cannon/sounds/thud.wav": mix(tone(0.2, 110, 45), noise(0.18, 500, 100)),
    "car/sounds/engine.wav": drone(45),
    "car/sounds/jump.wav": tone(0.2, 140, 420, brightness=0.4),
    "car/sounds/snap.wav": mix(noise(0.2, 7000, 500), tone(0.09, 420, 120, brightness=1)),
    "car/sounds/splash.wav": noise(0.8, 900, 5000),
    "car/sounds/finish.wav": notes(0.11, 392, 523, 659, 784),
    "marbles/sounds/button.wav": chimes(0.07, 0.2, 7, 14),
    "marbles/sounds/finish.wav": chimes(0.1, 0.5, 12, 16, 19, 24),
    "marbles/sounds/jump.wav": tone(0.14, 300, 560),
    "marbles/sounds/knock.wav": mix(tone(0.1, 700, 420), noise(0.03, 5000, 1500)),
    "marbles/sounds/splash.wav": noise(0.5, 700, 4000),
    "offroad/sounds/engine.wav": drone(38),
    "offroad/sounds/finish.wav": notes(0.12, 330, 440, 554, 659),
    "offroad/sounds/gate.wav": chimes(0.06, 0.25, 12, 19),
    "platformer/sounds/jump.wav": tone(0.16, 260, 620, brightness=0.7),
    "platformer/sounds/coin.wav": notes(0.06, 988, 1319),
    "platformer/sounds/squash.wav": mix(tone(0.18, 420, 90), noise(0.1, 1500, 300)),
    "platformer/sounds/hurt.wav": tone(0.45, 440, 80, brightness=1),
    "platformer/sounds/win.wav": notes(0.1, 523, 659, 784, 1047, 784, 1047),
    "platformer/sounds/theme.wav": looped(
        6.4,
        mix(
            notes(0.2, *(root * ratio for root in CHORD_ROOTS for ratio in (2, 3, 4, 3, 4.5, 4, 3, 2.25))),
            notes(0.4, *(root * ratio for root in CHORD_ROOTS for ratio in (1, 1.5, 1, 1.5))),
        ),
    ),
    "slingshot/sounds/boom.wav": mix(noise(0.8, 3000, 70), tone(0.5, 110, 30)),
    "slingshot/sounds/click.wav": tone(0.08, 620, 930),
    "slingshot/sounds/crumble.wav": mix(noise(0.35, 900, 120), tone(0.15, 120, 60)),
    "slingshot/sounds/knock.wav": mix(tone(0.09, 240, 130), noise(0.04, 1800, 500)),
    "slingshot/sounds/launch.wav": mix(tone(0.22, 150, 480, brightness=0.5), scaled(0.6, noise(0.35, 500, 3500))),
    "slingshot/sounds/load.wav": tone(0.12, 380, 760),
    "slingshot/sounds/lose.wav": chimes(0.2, 0.6, 4, 2, 0, -3),
    "slingshot/sounds/pop.wav": mix(tone(0.12, 300, 1100), scaled(0.5, chimes(0.05, 0.2, None, 24, 31))),
    "slingshot/sounds/shatter.wav": mix(noise(0.15, 9000, 5000), chimes(0.025, 0.18, 41, 36, 44, 39)),
    "slingshot/sounds/splinter.wav": mix(noise(0.2, 4000, 400), tone(0.08, 330, 140, brightness=1)),
    "slingshot/sounds/star.wav": chimes(0.04, 0.35, 12, 24),
    "slingshot/sounds/theme.wav": lullaby(),
    "slingshot/sounds/tick.wav": tone(0.03, 520),
    "slingshot/sounds/win.wav": chimes(0.09, 0.6, 0, 4, 7, 12, 16),
    "split_screen/sounds/bump.wav": mix(tone(0.2, 190, 70, brightness=0.6), noise(0.1, 2500, 400)),
    "split_screen/sounds/dash.wav": noise(0.3, 400, 4000),
    "split_screen/sounds/pearl.wav": chimes(0.05, 0.25, 19, 24),
    "split_screen/sounds/win.wav": chimes(0.1, 0.5, 7, 12, 16, 19),
    "wrecking_ball/sounds/crash.wav": mix(noise(0.5, 1600, 90), tone(0.25, 100, 40)),
    "wrecking_ball/sounds/finish.wav": notes(0.12, 262, 330, 392, 523),
}
# These have no high notes, so half of the samples are enough.
HALF_RATE = {"slingshot/sounds/theme.wav", "slingshot/sounds/lose.wav", "slingshot/sounds/win.wav"}

for name, full in SOUNDS.items():
    stride = 2 if name in HALF_RATE else 1
    sound = full[::stride]
    path = EXAMPLES / name
    path.parent.mkdir(exist_ok=True)
    scale = 0.6 * 32767 / max(map(abs, sound))  # leaves room for several at once
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE // stride, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(sound)}h", *(round(sample * scale) for sample in sound)))
