"""SIGKILL at random moments of play, import, restore and sync."""
import collections
import contextlib
import itertools
import threading
import time

from .program import expect

TURNS = 6


class Killer:
    """Spreads kills evenly over the time that a command takes when it is left alone."""

    def __init__(self, setting):
        self.random, self.takes, self.kills, self.due = setting.random, {}, 0, setting.scale(250, 2)

    def finish(self, process, victim=None, task=None):
        """The first run of a task is only timed. A kill that comes too late is not counted."""
        victim, started = victim or process, time.perf_counter()
        timer = threading.Timer(self.random.uniform(0, self.takes.get(task, 0)), victim.kill)
        if task in self.takes:
            timer.start()
        outcome = process.finish()
        timer.cancel()
        if victim.killed and outcome.status != 0:
            self.kills += 1
        else:
            expect(outcome.status == 0, f"`{process.name}` failed: {outcome.complaint()[-500:]}")
            self.takes[task] = time.perf_counter() - started
        return outcome


def play(setting):
    library, killer = setting.with_story("Sunday"), Killer(setting)
    setting.play(library, "Sunday", 1)
    story, unreported = library.texts("Sunday"), 0
    while killer.kills < killer.due:
        actions = setting.actions(TURNS)
        with library.start("play", "Sunday") as process:
            process.send("\n".join(actions))
            reported = len(killer.finish(process).events("committed"))
        stored = library.texts("Sunday")
        kept = (len(stored) - len(story)) // 2
        # One more may have been committed in the instant before it could be reported.
        expect(kept in (reported, reported + 1), f"{reported} turns were reported and {kept} kept")
        story += setting.teller.turns(actions[:kept])
        expect(stored == story, "the story is not what was played")
        unreported += kept - reported
        library.check_sound()
    yield f"{killer.kills} kills", f"{len(story) // 2} turns kept, {unreported} of them saved but not yet reported"


def all_or_nothing(kind, setting):
    template, changes = setting.changes()
    killer, before, after, left = Killer(setting), template.contents(), {}, collections.Counter()
    for command in itertools.cycle(changes[kind]):
        library = template.copy(setting.folder / "killed")
        with library.start(*command) as process:
            outcome = killer.finish(process, task=command)
        found = library.contents()
        expect(after.setdefault(command, found) != before, f"`{process.name}` changes nothing")
        allowed = [after[command]] if outcome.output else [before, after[command]]
        expect(found in allowed, f"a killed `{process.name}` left {str(found)[:500]}")
        library.check_sound()
        if found == before:
            library.run(*command)
            expect(library.contents() == after[command], f"`{process.name}` does not recover from a kill")
        left[found == before] += outcome.status != 0
        if killer.kills == killer.due:
            break
    yield f"{killer.kills} kills", f"{left[True]} left the library as it was, {left[False]} with all of the change"


@contextlib.contextmanager
def sharing(library):
    with library.start("sync", "share", "--listen", "127.0.0.1:0") as process:
        yield process, process.until("sharing")[-1]


def paired(setting):
    """Two libraries that have each played on in one story, and each have a story that the other lacks."""
    desk, laptop = setting.with_story("Sunday"), setting.with_saga("Laptop's")
    with sharing(desk) as (_, shared):
        laptop.run("sync", "pair", shared["code"])
        laptop.run("sync", "pull")
    for file in ("chat.jsonl", "saga-lore.json"):
        desk.run("import", setting.folder / file)
    for library in (desk, laptop):
        setting.play(library, "Sunday", 2)
    return desk, laptop


def sync(setting):
    templates, killer, after, partly = paired(setting), Killer(setting), None, 0
    before = [template.contents() for template in templates]
    while killer.kills < killer.due:
        desk, laptop = libraries = [it.copy(setting.folder / f"killed-{it.folder.name}") for it in templates]
        with sharing(desk) as (sharer, shared), laptop.start("sync", "with", "--at", shared["addresses"][0]) as caller:
            outcome = killer.finish(caller, victim=sharer if killer.kills % 2 else caller)
            sharer.kill()
            sharer.finish()
        found = [library.contents() for library in libraries]
        after = after or found
        expect(after[0] != before[0] and after[1] != before[1], "sync changes nothing")
        expect(outcome.status != 0 or found == after, "sync reported more than it stored")
        for library, now, old, new in zip(libraries, found, before, after):
            for name in now | new:
                expect(now.get(name) in (old.get(name), new.get(name)), f"a killed sync left part of {name}")
            library.check_sound()
        partly += found not in (before, after)
        with sharing(desk) as (_, shared):
            laptop.run("sync", "with", "--at", shared["addresses"][0])
        expect([library.contents() for library in libraries] == after, "sync does not recover from a kill")
    yield f"{killer.kills} kills, of each end in turn", f"{partly} left some stories synced and others not"
