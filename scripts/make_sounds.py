#!/usr/bin/env python3
"""Writes the examples' sounds. A sound is a list of samples from -1 to 1."""
import math
import random
import struct
import wave
from pathlib import Path

RATE = 22050
EXAMPLES = Path(__file__).resolve().parent / "examples"


def fade(samples):
    """Rises within 2 ms and dies away to nothing."""
    return [sample * min(1, i / (0.002 * RATE)) * (1 - i / len(samples)) ** 2 for i, sample in enumerate(samples)]


def tone(seconds, start_hertz, end_hertz=None, brightness=0.0):
    """A gliding note. Brightness adds the odd harmonics of a square wave."""
    count, phase, samples = int(seconds * RATE), 0.0, []
    for i in range(count):
        phase += math.tau * start_hertz * ((end_hertz or start_hertz) / start_hertz) ** (i / count) / RATE
        samples.append(math.sin(phase) + brightness * (math.sin(3 * phase) / 3 + math.sin(5 * phase) / 5))
    return fade(samples)


def noise(seconds, start_hertz, end_hertz):
    """Hiss through a gliding low-pass filter."""
    count, level, dice, samples = int(seconds * RATE), 0.0, random.Random(0), []
    for i in range(count):
        share = 1 - math.exp(-math.tau * start_hertz * (end_hertz / start_hertz) ** (i / count) / RATE)
        level += share * (dice.uniform(-1, 1) - level)
        samples.append(level / math.sqrt(share))
    return fade(samples)


def mix(*sounds):
    return [sum(sound[i] for sound in sounds if i < len(sound)) for i in range(max(map(len, sounds)))]


def notes(step, *hertz):
    """Each note starts `step` seconds after the one before."""
    return mix(*([0] * int(i * step * RATE) + tone(3 * step, note, brightness=0.5) for i, note in enumerate(hertz)))


def drone(hertz):
    """Ten whole cycles, so that it loops without a seam."""
    cycle = round(RATE / hertz)
    return [sum(math.sin(math.tau * n * i / cycle + n * n) / n for n in range(1, 13)) for i in range(10 * cycle)]


SOUNDS = {
    "cannon/sounds/fire.wav": mix(noise(0.6, 2500, 90), tone(0.35, 130, 38)),
    "cannon/sounds/bounce.wav": mix(tone(0.1, 340, 190), noise(0.03, 3000, 800)),
    "cannon/sounds/thud.wav": mix(tone(0.2, 110, 45), noise(0.18, 500, 100)),
}

for name, sound in SOUNDS.items():
    path = EXAMPLES / name
    path.parent.mkdir(exist_ok=True)
    scale = 0.6 * 32767 / max(map(abs, sound))  # leaves room for several at once
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(sound)}h", *(round(sample * scale) for sample in sound)))
