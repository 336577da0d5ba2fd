"""Times what a player waits for on large inputs, at a tenth of each size and at the whole.

usage: scripts/bench scale [PART...]

The parts are messages, lore, chinese, branches, stories, cards, plugins, sync-story, sync-stories and
sync-cards. A command's time includes its launch. What can be repeated is a median. Growth is the
ratio of the CPU times, which other work on the computer disturbs less than it does the clock.
"""
import contextlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

from standard_load import BINARY, LORE, Play, Server, chance, chunks, environment_for, scratch_folder, serve, write_saga

from .large_inputs import in_chinese, translate_saga, write_cards, write_chats, write_plugins

REPEATS = 5


def cpu_time(process):
    # The clock that clock_getcpuclockid gives, which Python lacks.
    return time.clock_gettime(~process.pid << 3 | 2)


class Library:
    """Each method times what it does, if it is given a name for that."""

    def __init__(self, folder, times):
        self.folder, self.times, self.sizes = folder, times, {}
        self.environment = environment_for(folder, URL)
        self.sharer = None

    def note(self, name, clock, cpu):
        if name:
            self.times.setdefault(name, []).append((clock, cpu))

    def run(self, name, *arguments, repeats=1):
        for _ in range(repeats):
            with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
                started, shared = time.perf_counter(), cpu_time(self.sharer) if self.sharer else 0
                process = subprocess.Popen([BINARY, *arguments, "--json"], env=self.environment, stdout=output,
                                           stderr=errors)
                _, process.returncode, usage = os.wait4(process.pid, 0)
                assert process.returncode == 0, (arguments, os.pread(errors.fileno(), 2000, 0))
                shared = cpu_time(self.sharer) - shared if self.sharer else 0
                self.note(name, time.perf_counter() - started, usage.ru_utime + usage.ru_stime + shared)
                output.seek(0)
                result = json.loads(output.readline())
        return result

    def open(self, name, story):
        self.play = Play(self.environment, story)
        self.note(name, self.play.launch, cpu_time(self.play.process))
        return contextlib.closing(self.play)

    def enter(self, name, line):
        """The time on the clock is until `ready`. The CPU time includes the background work after it."""
        cpu, clock = cpu_time(self.play.process), self.play.time(line)
        self.play.enter("/wait")
        self.note(name, clock, cpu_time(self.play.process) - cpu)

    def ask(self, name, line):
        """For a line that calls the narrator. The time that the server takes is left out."""
        Server.answer = [b"".join(chunks(chance.choice(self.replies)))]
        cpu, (sent, ready) = cpu_time(self.play.process), self.play.enter(line)
        assert Server.arrived > sent, line
        self.play.enter("/wait")
        self.note(name, Server.arrived - sent + ready - Server.ended, cpu_time(self.play.process) - cpu)

    def send(self, name):
        self.ask(name, chance.choice(self.actions))

    def write_saga(self, messages, lore):
        self.replies = write_saga(self.folder, messages, lore)
        self.actions = json.loads((self.folder / "turns.json").read_text())["inputs"]

    def import_saga(self, chat=None, lore=None):
        story = self.run(chat, "import", self.folder / "chat.jsonl")["story"]
        self.run(lore, "import", self.folder / "saga-lore.json", "--into", story)
        return story

    def forget_caches(self):
        """Compiled plugins, and the pages of the program and the library that the system holds."""
        shutil.rmtree(self.folder / "home/cache", ignore_errors=True)
        for path in [BINARY, *self.folder.glob("home/library.db*")]:
            with open(path) as file:
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def play(library, story):
    library.forget_caches()
    for name in ["Open, with cold caches"] + ["Open"] * 3:
        with library.open(name, story):
            pass
    with library.open(None, story):
        library.send("The first turn")
        for _ in range(REPEATS):
            library.send("Send and save")
        for _ in range(REPEATS):
            library.ask("Retry", "/retry")
        for _ in range(REPEATS):
            library.enter("Undo", "/undo")


def manage(library, story):
    library.run("Export", "export", story, "-o", library.folder / "story.footlight")
    library.run("Back up", "backup", library.folder / "all.footlight-backup")
    library.run("Duplicate", "story", "duplicate", story, "--title", "Copy")
    library.run(None, "story", "delete", "Copy")
    library.run("Erase the copy", "story", "purge", "Copy")


def messages(library, count):
    library.write_saga(count, LORE)
    story = library.import_saga(chat="Import")
    play(library, story)
    library.run("List stories", "list", "stories", repeats=REPEATS)
    library.run("Search", "search", story, "old lantern", repeats=REPEATS)
    library.run("Timeline", "show", story, "--timeline")
    with library.open(None, story):
        library.enter("Add a checkpoint", "/checkpoint End")
        library.enter(None, f"/checkpoint-at {count // 2} Middle")
        library.enter("Go to the middle", "/goto Middle")
        library.enter("Go back to the end", "/goto End")
        library.enter("Edit an early entry", "/edit 11 The door stayed shut.")
        library.enter("Erase an early entry", "/erase 13")
        library.send(None)
        library.ask(None, "/retry")
        library.enter("Erase an attempt", "/discard")
    manage(library, story)


def lore(library, count):
    library.write_saga(1000, count)
    story = library.import_saga(lore="Import into a story")
    play(library, story)
    with library.open(None, story):
        library.enter("Change the author's note", "/note Keep it short.")
        library.send("The turn after that")
    library.run("Export the lore", "export", story, "--lore", "-o", library.folder / "lore.json")
    manage(library, story)
    library.run("Import into the vault", "import", library.folder / "saga-lore.json")
    library.run("Start a story with it", "new", "salt-ledger", "--lore", "saga-lore")


def chinese(library, count):
    library.write_saga(count, count // 5)
    translate_saga(library.folder)
    library.actions, library.replies = ([in_chinese(text) for text in texts[:150]]
                                        for texts in (library.actions, library.replies))
    story = library.import_saga("Import", "Import a fifth as many lore entries")
    play(library, story)
    assert library.run("Search", "search", story, in_chinese("old lantern"), repeats=REPEATS)["total"]
    manage(library, story)


def branches(library, count):
    library.write_saga(2000, 200)
    story = library.import_saga()
    with library.open(None, story):
        library.enter(None, "/checkpoint Trunk")
        for index in range(count):
            is_late = index >= count - REPEATS
            library.enter(None, "/goto Trunk")
            library.enter(is_late and "Start a branch", f"/branch-at {chance.randrange(1800, 2000)} Way {index}")
            library.send(None)
        for index in range(REPEATS):
            library.enter("Go to a branch", f"/goto Way {index}")
            library.enter("List the branches", "/branches")
            library.enter("Erase a branch", f"/erase-branch Way {count - 1 - index}")
    play(library, story)
    library.run("Search", "search", story, "old lantern", repeats=REPEATS)
    library.run("Timeline", "show", story, "--timeline", repeats=REPEATS)
    manage(library, story)


def import_stories(library, count, name=None):
    library.write_saga(count * 50, 200)
    library.run(name, "import", write_chats(library.folder, count))
    library.run(None, "story", "rename", library.run(None, "list", "stories")[7]["id"], "Sunday")
    return "Sunday"


def stories(library, count):
    story = import_stories(library, count, "Import")
    library.run("Import again, with nothing new", "import", library.folder / "chats")
    assert len(library.run("List", "list", "stories", repeats=REPEATS)) == count
    library.run("Find by title", "list", "stories", "--search", story, repeats=REPEATS)
    library.run("Start a story", "new", "salt-ledger", repeats=REPEATS)
    play(library, story)
    library.run("Search one", "search", story, "old lantern", repeats=REPEATS)
    manage(library, story)


def import_cards(library, count, name=None):
    library.write_saga(100, 10)
    library.run(name, "import", write_cards(library.folder, count))


def cards(library, count):
    import_cards(library, count, "Import")
    library.run("Import again, with nothing new", "import", library.folder / "cards")
    library.run("Import one more", "import", library.folder / "card.json")
    assert len(library.run("List", "vault", "list", repeats=REPEATS)) == count + 1
    library.run("Search their text", "vault", "list", "lantern", "ferryman", repeats=REPEATS)
    library.run("List the tags", "vault", "tags", repeats=REPEATS)
    library.run("Show one", "vault", "show", "Pilot 7", repeats=REPEATS)
    library.run("Tag one", "vault", "tag", "Pilot 7", "favourite")
    library.run("Export one", "vault", "export", "Pilot 7", "-o", library.folder / "pilot.png")
    library.run("Start a story with one", "new", "Pilot 7", repeats=REPEATS)
    library.run("Import a chat with one", "import", library.folder / "chat.jsonl")
    library.run(None, "vault", "delete", "Pilot 8")
    library.run("Erase one", "vault", "purge", "Pilot 8")
    library.run("Back up", "backup", library.folder / "all.footlight-backup")


def plugins(library, count):
    library.write_saga(1000, 200)
    story = library.import_saga()
    added = list(write_plugins(library.folder, count))
    for plugin in added:
        library.run("Install one", "plugin", "install", plugin, "--yes")
    with library.open(None, story):
        for plugin in added:
            library.enter(plugin == added[-1] and "Turn the last one on", f"/with {plugin.name}")
    library.run("List", "list", "plugins", repeats=REPEATS)
    play(library, story)
    assert library.run(None, "plugin", "show", added[-1].name)["usage"]["calls"]


def sync(desk, change, make_change):
    """The CPU time is that of both computers."""
    laptop = Library(desk.folder / "laptop", desk.times)

    def pull(name):
        received = laptop.run(name, "sync", "pull")["received"]
        desk.sizes[name] = received["bytes"]
        return received["changes"]

    share = [BINARY, "sync", "share", "--listen", "127.0.0.1:0", "--json"]
    with subprocess.Popen(share, env=desk.environment, stdout=open(desk.folder / "events", "w")) as laptop.sharer:
        try:
            while not (events := (desk.folder / "events").read_text()).endswith("\n"):
                assert laptop.sharer.poll() is None
                time.sleep(0.05)
            laptop.run(None, "sync", "pair", json.loads(events)["code"])
            assert pull("The first pull")
            for _ in range(3):
                assert not pull("A pull with nothing new")
            for index in range(3):
                make_change(index)
                assert len(pull(f"A pull of {change}")) == 1
        finally:
            laptop.sharer.terminate()


def sync_turns(library, story):
    with library.open(None, story):
        library.send(None)
        sync(library, "one turn", lambda _: library.send(None))


def sync_story(library, count):
    library.write_saga(count, LORE)
    sync_turns(library, library.import_saga())


def sync_stories(library, count):
    sync_turns(library, import_stories(library, count))


def sync_cards(library, count):
    import_cards(library, count)
    sync(library, "one changed card", lambda index: library.run(None, "vault", "tag", f"Pilot {index}", "favourite"))


PARTS = {
    "messages": (messages, 100_000, "messages"),
    "lore": (lore, 20_000, "lore entries"),
    "chinese": (chinese, 10_000, "messages in Chinese"),
    "branches": (branches, 500, "branches"),
    "stories": (stories, 1000, "stories of 50 messages"),
    "cards": (cards, 5000, "cards"),
    "plugins": (plugins, 30, "added plugins"),
    "sync-story": (sync_story, 100_000, "messages, synced"),
    "sync-stories": (sync_stories, 1000, "stories, synced"),
    "sync-cards": (sync_cards, 5000, "cards, synced"),
}


def measure(part, size):
    """For each wait, its cell of the table and its CPU time."""
    chance.seed(1)
    with scratch_folder() as folder:
        library = Library(folder, {})
        part(library, size)
    figures = {}
    for name, runs in library.times.items():
        clock, cpu = map(statistics.median, zip(*runs))
        cell = f"{clock * 1000:.0f} ms" if clock < 1 else f"{clock:.1f} s"
        if sent := library.sizes.get(name):
            cell += f", {sent / 1e3:.1f} KB" if sent < 1e6 else f", {sent / 1e6:.1f} MB"
        figures[name] = cell, cpu
    return figures


if not PARTS.keys() >= set(sys.argv[1:]):
    sys.exit(__doc__)
URL = serve()
print("| Input | Wait | A tenth of it | All of it | CPU time for all | Growth |\n|---|---|--:|--:|--:|--:|")
for part, size, what in map(PARTS.get, sys.argv[1:] or PARTS):
    tenth, label = measure(part, size // 10), f"{size:,} {what}"
    for name, (cell, cpu) in measure(part, size).items():
        print(f"| {label} | {name} | {tenth[name][0]} | {cell} | {cpu * 1000:,.0f} ms | {cpu / tenth[name][1]:.1f}× |",
              flush=True)
        label = ""
