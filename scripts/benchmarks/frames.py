"""Times the window's frames, from outside, under Xvfb at 1440x900.

A frame is the CPU time that the window's thread uses until it next waits for events, or the screen
changes: input, layout and drawing together. It is sampled, so on a busy machine frames can merge.
With femtovg, Mesa's own threads stand in for the graphics card, and are not counted.
"""
import argparse
import os
import pathlib
import sys
import threading
import time

from standard_load import Server, chunks, scratch_folder, serve, standard_story

from .screen import HEIGHT, PROSE, screen_in

COLUMN = *PROSE[:3], HEIGHT
BUDGET = 0.016
# A shorter stretch of work took in an event and drew nothing.
LEAST_FRAME = 0.0005
NOTCHES, NOTCHES_A_SECOND = 400, 20
REPLIES_IN_ONE, CHUNKS_A_SECOND = 5, 100


class Window:
    def __init__(self, process, screen):
        self.process, self.screen = process, screen

    def cpu(self):
        threads = pathlib.Path(f"/proc/{self.process.pid}/task").iterdir()
        return {thread: int((thread / "schedstat").read_text().split()[0]) / 1e9 for thread in threads}

    def idle(self, seconds):
        before = self.cpu()
        time.sleep(seconds)
        used = sum(now - before.get(thread, 0) for thread, now in self.cpu().items())
        return f"{used * 1000:.1f} ms of CPU in {seconds} s"

    def frames(self, action):
        thread = f"/proc/{self.process.pid}/task/{self.process.pid}"
        acting = threading.Thread(target=action)
        frames, started = [], time.perf_counter()
        with open(f"{thread}/wchan", "rb") as wait, open(f"{thread}/schedstat", "rb") as stat:
            def used():
                return int(os.pread(stat.fileno(), 64, 0).split()[0]) / 1e9

            last, shown = used(), self.screen.look(COLUMN)
            acting.start()
            while acting.is_alive():
                time.sleep(0.0002)
                now = used()
                place = os.pread(wait.fileno(), 64, 0)
                # The count is exact only while the thread sleeps.
                if place == b"0" or now == last or used() != now:
                    continue
                # In the middle of a frame it sleeps too, for the X server or Mesa, but not in epoll.
                pixels = self.screen.look(COLUMN)
                if place in (b"ep_poll", b"do_epoll_wait") or pixels != shown:
                    frames.append(now - last)
                    last, shown = now, pixels
            frames.append(used() - last)
        busy = sum(frames) / (time.perf_counter() - started)
        frames = sorted(frame for frame in frames if frame >= LEAST_FRAME)
        if len(frames) < 2:
            sys.exit("no frames were seen: this needs /proc/PID/wchan, and a window that responds")
        marks = {"median": 0.5, "95th": 0.95, "99th": 0.99, "worst": 1}
        times = ", ".join(f"{name} {frames[round(share * (len(frames) - 1))] * 1000:.1f} ms" for name, share in marks.items())
        return f"{times}; {sum(frame > BUDGET for frame in frames)} of {len(frames)} over 16 ms; busy {busy:.0%}"

    def wheel(self, button):
        self.screen.xdotool("click", "--repeat", NOTCHES, "--delay", 1000 // NOTCHES_A_SECOND, button)

    def stream(self):
        self.screen.press_enter()
        deadline = time.perf_counter() + 120
        while not Server.ended and time.perf_counter() < deadline:
            time.sleep(0.05)
        # Saving the reply redraws it.
        time.sleep(1)


def measure(window, screen, started, reply):
    yield "launch until the story is painted", f"{(screen.settled() - started) * 1000:.0f} ms"
    screen.fill()
    screen.xdotool("mousemove", 600, 400)
    time.sleep(3)
    yield "idle", window.idle(3)
    end = screen.look()
    yield "scrolling up", window.frames(lambda: window.wheel(4))
    if screen.look() == end:
        sys.exit("the transcript did not scroll")
    yield "scrolling back", window.frames(lambda: window.wheel(5))
    screen.xdotool("type", "I ask for the whole tale.")
    time.sleep(1)
    Server.answer, Server.rate, Server.ended = chunks(reply), CHUNKS_A_SECOND, 0
    frames = window.frames(window.stream)
    if not Server.ended:
        sys.exit("no reply was asked for")
    yield f"streaming {len(reply.split())} words", frames


def main():
    parser = argparse.ArgumentParser("scripts/bench frames", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--messages", type=int, default=10000)
    parser.add_argument("--renderer", nargs="+", choices=["software", "femtovg"], default=["software", "femtovg"])
    options = parser.parse_args()
    url = serve()
    with scratch_folder() as folder, screen_in(folder) as screen:
        story = standard_story(folder, options.messages, url)
        reply = "\n\n".join(story.replies[:REPLIES_IN_ONE])
        for renderer in options.renderer:
            print(f"{options.messages} messages, frames with {renderer}", flush=True)
            started = time.perf_counter()
            with screen.launch(story.environment, renderer, "open", story.id) as process:
                for name, figure in measure(Window(process, screen), screen, started, reply):
                    print(f"  {name}: {figure}", flush=True)


main()
