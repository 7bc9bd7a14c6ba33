"""Frame times of the picture alone.

xvfb-run -s "-screen 0 1280x720x24" python tests/benchmarks/frames.py
"""

import math
import statistics
import time

SIZE = (1280, 720)
SEATS = {"south": 0, "north": 1}
SETTINGS = f"win-size {SIZE[0]} {SIZE[1]}\nsync-video 0\naudio-library-name null\nnotify-level fatal"


def open_window():
    from panda3d import core

    from crokinole.app.scene import frame_buffer

    core.load_prc_file_data("", SETTINGS)
    engine = core.GraphicsEngine.get_global_ptr()
    window = engine.make_output(
        core.GraphicsPipeSelection.get_global_ptr().make_default_pipe(),
        "frames",
        0,
        frame_buffer(),
        core.WindowProperties(size=SIZE),
        core.GraphicsPipe.BF_require_window,
    )
    engine.open_windows()
    return window


def set_out(window, quality):
    """A table with all 24 discs on the surface."""
    from crokinole.app.scene import Table
    from crokinole.board import BOARD
    from crokinole.discs import Disc
    from crokinole.look import Look

    table = Table(window, quality)
    table.dress(Look(), SEATS, [Disc(k, k % 2, "board", *spot(k, 0)) for k in range(24)], BOARD)
    return table


def spot(disc, frame):
    radius, angle = 50 + 10 * disc, 2.4 * disc + frame / 50
    return radius * math.cos(angle), radius * math.sin(angle)


def median_ms(work, count):
    times = []
    for frame in range(count):
        start = time.perf_counter()
        work(frame)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def measure(window, quality):
    from crokinole.app.scene import Fan, Line, Placement, Ring, resting_places, seat_view
    from crokinole.board import BOARD
    from crokinole.discs import Disc

    render = window.get_engine().render_frame
    table = set_out(window, quality)

    def draw():
        table.update()
        render()

    def move(frame):
        for k in range(24):
            table.place(k, Placement((*spot(k, frame), 4.7625)))
        table.update()

    def aim(frame):
        start = (frame, -304)
        table.draw_guides([
            Fan((0, 0), 222, 318, 289, 321, "#ffffff", 0.2),
            Fan(start, 85, 95, 0, 300, "#40c070", 0.3),
            Line([start, (0, 0)], 2, "#ffffff", dashed=True, arrow=True),
            Ring((0, 0), 16, 2, "#ffffff"),
        ])  # fmt: skip

    draw()
    glide = median_ms(lambda frame: (table.set_view(seat_view(272 + 6 * frame)), draw()), 30)
    table.set_view(seat_view(270))
    draw()
    start, passes = time.perf_counter(), 0
    while not table.settled:
        draw()
        passes += 1
    smoothing = 1000 * (time.perf_counter() - start) / passes
    shot = median_ms(lambda frame: (move(frame), render()), 300)
    python = median_ms(move, 60)
    for disc_id, placement in resting_places([Disc(k, k % 2) for k in range(24)], SEATS, BOARD).items():
        table.place(disc_id, placement)
    in_hand = median_ms(lambda _: draw(), 100)
    guides = median_ms(aim, 60)
    table.close()
    print(
        f"{quality:6}  shot {shot:4.1f}"
        f"  all in hand {in_hand:4.1f}"
        f"  glide {glide:3.0f} ({glide / shot:.1f}× a shot's)  smoothing {passes} × {smoothing:.0f}"
        f"  Python: 24 discs {python:.2f}, guides {guides:.2f}"
    )


def main():
    window = open_window()
    print(f"{window.get_gsg().get_driver_renderer()}, {SIZE[0]}×{SIZE[1]}, medians in ms")
    for quality in ("low", "medium", "high"):
        measure(window, quality)
    window.get_engine().remove_all_windows()


if __name__ == "__main__":
    main()
