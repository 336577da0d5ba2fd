"""Times launching, opening and playing in the real window, with the software renderer.

A time ends when the screen's pixels show the result. Each figure is the median of five launches, and
a launch's figure for a turn is the median of its five turns.
"""
import statistics
import sys
import time

from standard_load import Server, chance, chunks, count_in, scratch_folder, serve, standard_story, written

from .screen import screen_in

LAUNCHES, TURNS = 5, 5
WORDS_A_SECOND = 100
FIRST_CARD, SEND_BUTTON = (112, 146, 740, 314), (874, 812, 944, 848)


def turn(screen, action, reply):
    screen.xdotool("type", "--delay", 2, action)
    time.sleep(1.5)
    Server.answer, Server.rate, Server.ended = chunks(reply), WORDS_A_SECOND, 0
    sent = screen.press_enter()
    # The button is Stop until the reply has been saved.
    time.sleep(0.5)
    stop, deadline = screen.look(SEND_BUTTON), sent + 60
    while screen.look(SEND_BUTTON) == stop and time.perf_counter() < deadline:
        time.sleep(0.0003)
    ready = time.perf_counter()
    if not sent < Server.arrived < Server.ended < ready < deadline:
        sys.exit("the turn was not played")
    # For the calls that follow a reply.
    time.sleep(1)
    return Server.arrived - sent, ready - Server.ended


def launch(screen, story, actions):
    screen.xdotool("mousemove", 20, 450)
    started = time.perf_counter()
    with screen.launch(story.environment, "software") as process:
        figures = {"launch until the library is painted, ms": (screen.settled(FIRST_CARD) - started) * 1000}
        screen.fill()
        screen.xdotool("mousemove", 500, 200)
        time.sleep(0.5)
        clicked = screen.click()
        figures["open the story, painted, ms"] = (screen.settled() - clicked) * 1000
        screen.xdotool("mousemove", 20, 450)
        before = written(process)
        sends, saves = zip(*(turn(screen, next(actions), chance.choice(story.replies)) for _ in range(TURNS)))
        return figures | {
            "send until the request arrives, ms": statistics.median(sends) * 1000,
            "the same, for the first turn, ms": sends[0] * 1000,
            "last byte until saved and painted, ms": statistics.median(saves) * 1000,
            f"memory after {TURNS} turns (PSS), MiB": count_in(process, "smaps_rollup", "Pss") / 1024,
            "written to disk for a turn, KB": (written(process) - before) / TURNS / 1000,
        }


url = serve()
for length in map(int, sys.argv[1:] or [10000]):
    with scratch_folder() as folder, screen_in(folder) as screen:
        story = standard_story(folder, length, url)
        actions = iter(story.actions)
        # The first sets the window's size, and is left out.
        runs = [launch(screen, story, actions) for _ in range(1 + LAUNCHES)][1:]
    print(f"{length} messages, in the window")
    for name in runs[0]:
        figures = [run[name] for run in runs]
        print(f"  {name}: {statistics.median(figures):.1f} ({min(figures):.1f} to {max(figures):.1f})", flush=True)
