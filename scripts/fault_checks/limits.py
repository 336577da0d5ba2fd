"""Each stated limit, tried just past it, under a cap on time and memory."""
import contextlib
import re
import shutil
import threading
import time

from . import oversized_files as files
from . import oversized_play as play
from .program import PATIENCE, Fault, expect

SECONDS, MEBIBYTES = 30, 512
# What is past these is left out with a warning, and the rest goes ahead.
PASSED_OVER = {"imports: a chat's message", "imports: a card's picture"}


def capped(library, arguments, seconds):
    """Returns the outcome, the seconds taken and the most MiB seen."""
    ended, peak = threading.Event(), 0

    def watch():
        nonlocal peak
        while not ended.wait(0.002):
            peak = max(peak, process.status("VmHWM") / 1024)
            if peak > MEBIBYTES:
                process.kill()

    with contextlib.ExitStack() as stack:
        source = None
        if arguments[0] == "play":
            arguments, source = arguments[:-1], stack.enter_context(open(arguments[-1]))
        started = time.perf_counter()
        process = stack.enter_context(library.start(*arguments, source=source, patience=seconds))
        stack.callback(ended.set)
        threading.Thread(target=watch).start()
        outcome = process.finish()
    expect(peak <= MEBIBYTES, f"it took more than {MEBIBYTES} MiB")
    return outcome, time.perf_counter() - started, peak


def said(outcome, arguments, folder):
    """Without paths and story text, in which a limit's number could turn up by chance."""
    if arguments[0] == "play":
        return " ".join([outcome.errors, *(event["message"] for event in outcome.events("failed", "notice"))])
    return outcome.complaint().replace(str(folder), "")


def groups(setting, library, folder):
    sound = setting.folder / "sunday.footlight"
    library.run("export", "Sunday", "-o", sound)
    yield "worlds", files.worlds(folder)
    yield "imports", files.imports(folder)
    yield "story files", files.story_files(folder, sound)
    yield "commands", files.others(folder)
    yield "lines", play.lines(folder)
    yield "answers", play.answers(folder, setting.teller)
    yield "templates", play.templates(folder)
    if play.install_probe(library, setting.folder):
        yield "plugins", play.plugins(folder, setting.teller)
    else:
        print("limits: plugins: skipped, since `cargo test` has not built the tests' plugin for this program")


def run(setting):
    template, folder, faults = setting.with_story("Sunday"), setting.folder / "oversized", []
    # Compiles the plugins, which is no part of any refusal.
    template.attempt("play", "Sunday", lines=["/with dice", "/without dice"])
    before = template.contents()
    for group, limits in groups(setting, template, folder):
        costs = []
        # The first of each group is cheap to make, and does not depend on the clock.
        for name, words, make in setting.scale(limits, limits[:1]):
            folder.mkdir()
            library, arguments, label = template.copy(folder / "library"), make(), f"{group}: {name}"
            try:
                outcome, *cost = capped(library, arguments, setting.scale(SECONDS, PATIENCE))
                message = said(outcome, arguments, folder)
                expect(re.search(words, message), f"the limit is not named: {message[:400]!r}")
                if group == "plugins":
                    expect(library.texts("Sunday")[1:] in ([], setting.teller.turns([setting.teller.action(0)])), "half a turn")
                elif label not in PASSED_OVER:
                    expect(library.contents() == before, "the library was changed")
                costs.append((*cost, name))
            except Fault as fault:
                faults.append(f"{label}: {fault}")
            shutil.rmtree(folder)
        if costs:
            (seconds, _, slowest), (_, memory, largest) = max(costs), max(costs, key=lambda cost: cost[1])
            yield group, f"{len(costs)} held; at most {seconds:.1f} s ({slowest}) and {memory:.0f} MiB ({largest})"
    expect(not faults, "\n  ".join(faults))


def silence(setting):
    """The one limit that takes ten minutes to meet."""
    if setting.quick:
        return
    library, teller = setting.with_story("Sunday"), setting.teller
    stalled, sound = teller.action(0, "stall"), teller.action(1)
    lines = files.write(setting.folder / "lines", f"{stalled}\n{sound}\n")
    outcome, seconds, memory = capped(library, ("play", "Sunday", lines), 600 + SECONDS)
    expect(len(outcome.events("failed")) == 1 and library.texts("Sunday")[1:] == teller.turns([sound]), outcome.complaint())
    yield "a model that stops writing", f"given up, and the next turn played, in {seconds:.0f} s and {memory:.0f} MiB"
