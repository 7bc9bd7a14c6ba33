"""This script synthesises the sounds. Run it as `python -m crokinole_models.bake.sounds`.

An impact is a half-sine pulse of force, which drives the damped modes of whatever is struck. A harder
material or a faster impact makes a shorter pulse, and so a brighter sound. The modes are plausible, not
measured.
"""

import wave
from pathlib import Path
from typing import Final

import numpy as np
from numpy.typing import NDArray

Sound = NDArray[np.float64]

RATE: Final = 44_100
PEAK: Final = 0.8


def impulse_response(hertz: Sound, loss: float, weights: Sound, seconds: float = 0.3) -> Sound:
    """Return the sound that modes at those frequencies make after an ideal tap.

    `loss` is the material's loss factor, which decides how fast they die away.
    """
    t = np.arange(round(seconds * RATE))[:, None] / RATE
    return normalise(
        np.sum(weights * np.exp(-np.pi * loss * hertz * t) * np.sin(2 * np.pi * hertz * t), axis=1)
    )


def wooden_part(seed: int, lowest: float, loudest: float, count: int, loss: float) -> Sound:
    """Return the impulse response of a wooden part with `count` random modes, from `lowest` hertz upwards.

    The part radiates best near `loudest` hertz.
    """
    rng = np.random.default_rng(seed)
    hertz = np.geomspace(lowest, 12_000, count) * rng.uniform(0.94, 1.06, count)
    weights = (
        rng.uniform(0.4, 1, count) * rng.choice([-1, 1], count) / (hertz / loudest + loudest / hertz) ** 1.5
    )
    return impulse_response(hertz, loss, weights)


def normalise(sound: Sound, peak: float = 1.0) -> Sound:
    """Return the sound scaled so that its greatest amplitude is `peak`."""
    return np.asarray(sound * peak / np.abs(sound).max())


def impact(modes: Sound, milliseconds: float) -> Sound:
    """Return the sound of an object being struck, by a contact that lasts that many `milliseconds`.

    `modes` is the object's impulse response.
    """
    count = max(2, round(milliseconds * RATE / 1000))
    return normalise(np.convolve(modes, np.sin(np.pi * (np.arange(count) + 0.5) / count)))


def mix(*parts: tuple[float, float, Sound]) -> Sound:
    """Return the sum of several sounds. Each part is a start in seconds, a gain and a sound."""
    out = np.zeros(max(round(start * RATE) + len(sound) for start, _, sound in parts))
    for start, gain, sound in parts:
        out[round(start * RATE) :][: len(sound)] += gain * sound
    return out


def bounces(sound: Sound, first_gap: float, kept: float, count: int) -> Sound:
    """Return a sound repeated `count` times, like a bouncing object, each time sooner and quieter.

    Each gap and volume is the one before it multiplied by `kept`.
    """
    return mix(*((first_gap * (1 - kept**k) / (1 - kept), kept**k, sound) for k in range(count)))


def sliding_sound(seconds: float) -> Sound:
    """Return the sound of a disc sliding on wax: soft noise, roughened by the grain that passes under it."""
    rng, count = np.random.default_rng(7), round(seconds * RATE)
    hertz = np.fft.rfftfreq(count, 1 / RATE)
    band = (hertz / 900) ** 2 / (1 + (hertz / 900) ** 2) / (1 + (hertz / 3000) ** 2)
    rumble = 0.6 * np.exp(-(((hertz - 330) / 160) ** 2))
    noise = np.fft.irfft(np.fft.rfft(rng.standard_normal(count)) * (band + rumble), count)
    grain = np.fft.irfft(np.fft.rfft(rng.standard_normal(count)) * np.exp(-((hertz / 45) ** 2)), count)
    return np.asarray(
        noise * (1 + 0.2 * grain / grain.std()) * np.minimum(np.arange(count) / (0.005 * RATE), 1)
    )


def marimba_notes(*notes: tuple[float, float]) -> Sound:
    """Return the sound of notes on a marimba. Each note is a start in seconds and a pitch in hertz.

    A marimba's bars are cut to ring at 1, 4 and 10 times their pitch.
    """
    partials, weights = np.array([1, 3.98, 9.9]), np.array([1, 0.4, 0.15])
    return mix(
        *(
            (start, 1, impact(impulse_response(hertz * partials, 2.6 / hertz, weights, 0.9), 0.5))
            for start, hertz in notes
        )
    )


def sounds() -> dict[str, Sound]:
    """Return every sound of the game, by the name of its file."""
    maple = wooden_part(1, 1900, 3600, 14, 0.035)  # a disc: small, hard and bright
    board = wooden_part(2, 170, 750, 46, 0.055)  # the playing surface, hollow beneath
    rail = wooden_part(3, 380, 1250, 26, 0.04)
    base = wooden_part(4, 150, 560, 40, 0.07)  # the gutter's floor, deadened by the table
    post = impulse_response(np.array([520.0, 1430.0]), 0.14, np.array([1.0, 0.5]))  # a pin in a rubber sleeve
    cup = impulse_response(
        np.array([880.0, 1490.0, 2350.0]), 0.035, np.array([1.0, 0.45, 0.25])
    )  # the hole's thin floor
    bowl = impulse_response(np.array([640.0, 1010.0, 1720.0, 2580.0]), 0.022, np.array([1.0, 0.7, 0.5, 0.3]))
    die = wooden_part(5, 2400, 4600, 10, 0.05)

    def knock(milliseconds: float, *parts: tuple[float, Sound]) -> Sound:
        return impact(mix(*((0, gain, modes) for gain, modes in parts)), milliseconds)

    impacts = {}
    # By Hertz's law, contact time goes as speed to the power -1/5. Soft is a tenth of the speed of hard.
    for force, slower in (("hard", 1.0), ("soft", 10**0.2)):
        impacts[f"flick-{force}"] = knock(0.26 * slower, (1, maple), (0.1, board))
        impacts[f"disc-{force}"] = knock(0.13 * slower, (1, maple), (0.08, board))
        impacts[f"post-{force}"] = knock(0.65 * slower, (1, post), (0.6, board), (0.8, maple))
        impacts[f"rail-{force}"] = knock(0.19 * slower, (0.7, rail), (1, maple), (0.25, base))
        impacts[f"gutter-{force}"] = bounces(knock(0.22 * slower, (0.45, base), (1, maple)), 0.021, 0.45, 3)
        impacts[f"surface-{force}"] = knock(0.18 * slower, (0.25, board), (1, maple))
    rolls = [
        bounces(knock(ms, (1, die), (0.15, board)), gap, 0.68, 8) for ms, gap in ((0.14, 0.13), (0.18, 0.11))
    ]
    return impacts | {
        "slide": sliding_sound(1.5),
        "twenty": bounces(knock(0.22, (0.7, cup), (0.5, board), (1, maple)), 0.026, 0.55, 5),
        "place": bounces(knock(0.3, (0.3, board), (1, maple)), 0.014, 0.35, 2),
        "bowl": bounces(knock(0.17, (0.35, bowl), (1, maple)), 0.07, 0.6, 7),
        "dice": mix((0, 1, rolls[0]), (0.047, 0.85, rolls[1])),
        "note": marimba_notes((0, 440.0)),  # played faster or slower for any other pitch
        "foul": marimba_notes((0, 329.63), (0.13, 246.94)),
        "round": marimba_notes((0, 392.0), (0.14, 523.25)),
        "turn": marimba_notes((0, 880.0), (0.11, 880.0), (0.3, 1174.66)),  # like a tap on the shoulder
        "win": marimba_notes((0, 392.0), (0.12, 523.25), (0.24, 659.26), (0.42, 783.99), (0.42, 523.25)),
    }


def samples(sound: Sound) -> NDArray[np.int16]:
    """Return the sound as 16-bit samples at full level, cut where it has died away.

    The end is faded, so that it does not click.
    """
    sound = normalise(sound, PEAK)
    sound = sound[: np.flatnonzero(np.abs(sound) > PEAK / 1000)[-1] + 1]
    fade = np.minimum(np.arange(len(sound))[::-1] / (0.005 * RATE), 1)
    return np.asarray(np.round(sound * fade * 32767), dtype="<i2")


def main() -> None:
    """Write every sound as a WAV file into the package's `sounds` folder."""
    folder = Path(__file__).parent.parent / "sounds"
    folder.mkdir(exist_ok=True)
    for name, sound in sounds().items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(samples(sound).tobytes())


if __name__ == "__main__":
    main()
