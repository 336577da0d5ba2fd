"""One process plays on and on against a server that stalls, cuts, garbles and rate-limits."""
import collections
import os
import random
import signal
import statistics
import time

from .program import expect

RIDDEN_OUT = ["pause", "dribble", "limited_once"]
FAILING = ["hang_up", "cut", "cut_in_event", "reset", "bad_json", "bad_bytes", "wrong_shape", "web_page",
           "late_error", "limited", "overloaded"]
SHARE = 0.2
# How far the last fifth of the run may lie above the second, which is after caches have filled.
GROWTH = 1.1


def stop_stalled(process, action):
    process.send(action)
    process.until("text")
    process.child.send_signal(signal.SIGINT)
    events = process.until("ready")
    # A second Ctrl-C within a second would leave.
    time.sleep(1.1)
    return events


def manners(setting):
    """Each misbehaviour once, and then a share of the turns."""
    every = ["stall", *RIDDEN_OUT, *FAILING]
    yield from every
    while True:
        yield setting.random.choice(every) if setting.random.random() < SHARE else "well"


def run(setting):
    turns, teller, library = setting.scale(5000, 10), setting.teller, setting.with_story("Sunday")
    library.run("import", setting.folder / "saga-lore.json", "--into", "Sunday")
    opening, played, met, samples = library.texts("Sunday"), [], collections.Counter(), []
    background, chance = collections.Counter(), random.Random(setting.seed)

    def aside():
        manner = chance.choice(["pause", "dribble", *FAILING]) if chance.random() < SHARE else "well"
        background[manner != "well"] += 1
        return manner

    teller.aside = aside
    with library.start("play", "Sunday") as process:
        process.until("ready")
        for step, manner in enumerate(manners(setting)):
            action = teller.action(step, manner)
            events = stop_stalled(process, action) if manner == "stall" else process.enter(action)
            ends = [event for event in events if event["event"] in ("committed", "failed")]
            due = "committed" if manner in ("well", *RIDDEN_OUT) else "failed"
            expect([end["event"] for end in ends] == [due], f"a turn that met `{manner}` ended with {ends}")
            met[due, manner != "well"] += 1
            if due == "failed":
                expect(ends[0]["action"] == action, f"the action was not handed back after `{manner}`")
                continue
            played.append(action)
            # Half of the turns are sent while background work is still going on.
            if step % 2:
                process.enter("/wait")
            samples.append((process.status("RssAnon") / 1024, len(os.listdir(f"/proc/{process.child.pid}/fd"))))
            if len(played) == turns:
                break
        peak = process.status("VmHWM") / 1024
        expect(process.finish().status == 0, "`play` failed as it left")
    expect(library.texts("Sunday") == opening + teller.turns(played), "the story is not what was played")
    library.check_sound()
    yield "turns", f"{turns} committed, {met['committed', True]} of them despite a fault; {met['failed', True]} more failed"
    yield "background calls", f"{background.total()}, {background[True]} of them with a fault"
    fifths = [samples[start:start + turns // 5] for start in range(0, turns, turns // 5)]
    for index, name in enumerate(["MiB of memory not mapped from files", "open files and sockets"]):
        medians = [statistics.median(sample[index] for sample in fifth) for fifth in fifths]
        yield f"{name}, median of each fifth", ", ".join(f"{median:.0f}" for median in medians)
        expect(setting.quick or medians[-1] <= medians[1] * GROWTH, f"{name} grew")
    yield "most memory in all", f"{peak:.0f} MiB"
