"""The real window under Xvfb, worked and watched from outside."""
import contextlib
import ctypes
import mmap
import os
import pathlib
import subprocess
import sys
import time
import zlib

from standard_load import BINARY

WIDTH, HEIGHT = 1440, 900
# Left, top, right and bottom. The transcript's ends well above the composer's blinking caret.
PROSE = 220, 150, 940, 600


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Screen:
    def __init__(self, display, pixels):
        self.display, self.pixels = display, pixels
        # Starting xdotool takes longer than some of what is timed.
        self.x11, self.xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self.x11.XOpenDisplay.restype = ctypes.c_void_p
        self.connection = ctypes.c_void_p(self.x11.XOpenDisplay(display.encode()))

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=os.environ | {"DISPLAY": self.display}, check=True,
                       timeout=120)

    def tap(self, fake, code):
        """Returns when it was let go."""
        for is_down in (True, False):
            fake(self.connection, code, is_down, ctypes.c_ulong(0))
        moment = time.perf_counter()
        self.x11.XFlush(self.connection)
        return moment

    def click(self):
        return self.tap(self.xtest.XTestFakeButtonEvent, 1)

    def press_enter(self):
        return self.tap(self.xtest.XTestFakeKeyEvent, self.x11.XKeysymToKeycode(self.connection, 0xFF0D) & 0xFF)

    def look(self, area=PROSE):
        """A checksum of every seventh row of its pixels."""
        left, top, right, bottom = area
        start = len(self.pixels) - WIDTH * HEIGHT * 4
        rows = (start + (y * WIDTH + left) * 4 for y in range(top, bottom, 7))
        return zlib.crc32(b"".join(self.pixels[row:row + (right - left) * 4] for row in rows))

    def settled(self, area=PROSE):
        """When the area came to look as it has for two seconds now."""
        seen, since = self.look(area), None
        deadline = time.perf_counter() + 60
        while since is None or time.perf_counter() < since + 2:
            if time.perf_counter() > deadline:
                sys.exit("the window did not show what it should")
            time.sleep(0.001)
            if (now := self.look(area)) != seen:
                seen, since = now, time.perf_counter()
        return since

    def launch(self, environment, renderer, *arguments):
        return running([BINARY, *arguments], env=environment | {
            "PATH": os.environ["PATH"], "DISPLAY": self.display, "SLINT_BACKEND": f"winit-{renderer}"})

    def fill(self):
        """Does a window manager's part."""
        self.xdotool("search", "--onlyvisible", "--name", "Footlight", "windowmove", 0, 0,
                     "windowsize", WIDTH, HEIGHT, "windowfocus")


@contextlib.contextmanager
def screen_in(folder):
    xvfb = ["Xvfb", "-displayfd", "1", "-noreset", "-nocursor", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", folder]
    with running(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        display = ":" + server.stdout.readline().decode().strip()
        with open(pathlib.Path(folder) / "Xvfb_screen0", "rb") as file:
            yield Screen(display, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ))
