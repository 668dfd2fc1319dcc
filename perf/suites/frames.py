"""Video of a soup into a pipe."""

from pathlib import Path

import numpy as np
import oracle
from bench import Bench
from targets import Limit, Target
from timing import CPUS, Run

WIDTH, HEIGHT, FRAMES = 1920, 1080, 1000
LEAST_FRAMES_A_SECOND = 300
HEADER = b"YUV4MPEG2 W1920 H1080 F30:1 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n"
MARK = b"FRAME\n"
FRAME_BYTES = len(MARK) + WIDTH * HEIGHT * 3 // 2
ALL_BYTES = len(HEADER) + FRAMES * FRAME_BYTES

# The reader takes every byte, and keeps the last frame in the file that $0 names.
INTO_PIPE = (
    'set -o pipefail; "$@" | { dd bs=1M iflag=fullblock,count_bytes status=none of=/dev/null '
    f'count={ALL_BYTES - FRAME_BYTES} && cat >"$0"; }}'
)


def video(bench: Bench, theme: str) -> Run:
    soup = bench.soup(WIDTH, HEIGHT)
    check_cells = bench.checker(soup, FRAMES - 1)

    def check(out: Path) -> None:
        frame = out.read_bytes()
        oracle.expect(len(frame) == FRAME_BYTES and frame.startswith(MARK), "the video has the wrong length")
        bright = np.frombuffer(frame, np.uint8, WIDTH * HEIGHT, len(MARK)) > 128
        cells = bench.scratch / "last.pbm"
        cells.write_bytes(b"P4 1920 1080\n" + np.packbits(bright != (theme == "light")).tobytes())
        check_cells(cells)

    out = bench.scratch / "last-frame"
    job = ["./lifesimd", "-t", "1", "-g", str(FRAMES - 1), "--theme", theme, str(soup.path), "--frames", "-"]
    return Run(["bash", "-c", INTO_PIPE, out, *job], out, check, cpus=min(2, len(CPUS)), ours=True)


def frame_limit(label: str, run: Run) -> Limit:
    most = round(1000 / LEAST_FRAMES_A_SECOND, 2)
    return Limit(label, run, "ms a frame", lambda: 1000 * run.median() / FRAMES, most)


def frames(bench: Bench) -> list[Target]:
    return [
        frame_limit("1920 x 1080 video into a pipe", video(bench, "light")),
        frame_limit("  --theme amber", video(bench, "amber")),
    ]
