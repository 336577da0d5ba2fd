"""A full disk and a read-only folder. Both need a mount namespace, so that mounts end with the run."""
import collections
import contextlib
import os
import re
import shutil
import subprocess

from .program import expect

FULL = re.compile("disk is full|is too full|No space left")
READ_ONLY = re.compile("unless its folder can be written")
PAGE = 4096


def mount(*arguments):
    subprocess.run(["mount", *arguments], check=True)


@contextlib.contextmanager
def small_disk(folder):
    folder.mkdir()
    mount("-t", "tmpfs", "-o", "size=256m", "tmpfs", folder)
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextlib.contextmanager
def only_free(disk, size):
    """Shrinks the disk for a while, so that this many bytes are left."""
    usage = shutil.disk_usage(disk)
    mount("-o", f"remount,size={usage.used + size}", disk)
    try:
        yield
    finally:
        mount("-o", f"remount,size={usage.total}", disk)


@contextlib.contextmanager
def mounted_read_only(disk, _):
    mount("-o", "remount,ro", disk)
    try:
        yield
    finally:
        mount("-o", "remount,rw", disk)


@contextlib.contextmanager
def modes_read_only(_, library):
    subprocess.run(["chmod", "-R", "a-w", library.folder], check=True)
    # Root ignores modes, but not in a user namespace where it is nobody.
    library.wrapper = [shutil.which("unshare"), "--user"]
    try:
        yield
    finally:
        library.wrapper = []
        subprocess.run(["chmod", "-R", "u+w", library.folder], check=True)


class Trials:
    """Runs commands on copies of a library, and checks each against a run that nothing hindered."""

    def __init__(self, setting, disk):
        self.template, changes = setting.changes()
        self.folder, self.file = disk / "library", disk / "library/written.footlight"
        self.commands = [*changes["import"], *changes["restore"], ("new", "salt-ledger", "--title", "Monday"),
                         ("backup", self.file), ("export", "Sunday", "-o", self.file)]
        self.before, self.after, self.statuses = self.template.contents(), {}, collections.Counter()

    def run(self, command, hindrance, cause):
        if command not in self.after:
            library = self.template.copy(self.folder)
            library.run(*command)
            self.after[command] = library.contents()
        library = self.template.copy(self.folder)
        with hindrance(library):
            outcome = library.attempt(*command)
        name, done = f"`{command[0]} {os.path.basename(command[1])}`", outcome.status == 0
        expect(done or cause.search(outcome.complaint()), f"{name} does not say why: {outcome.complaint()}")
        expect(library.contents() == (self.after[command] if done else self.before),
               f"the library is not as {name} said: {outcome.complaint()}")
        expect(self.file.exists() == (done and self.file in command), f"{name} left part of a file, or none")
        library.check_sound()
        self.statuses[done] += 1

    def figure(self):
        return f"{self.statuses.total()} tried, {self.statuses[False]} refused with the cause, the rest done whole"


def play_as_it_fills(setting, disk, rounds):
    """The disk fills under one running process again and again, and play goes on once there is room."""
    library = setting.with_story("Sunday").copy(disk / "library")
    story, refused = library.texts("Sunday"), 0

    def turn():
        [action] = setting.actions(1)
        [end] = [event for event in process.enter(action) if event["event"] in ("committed", "failed")]
        if end["event"] == "committed":
            story.extend(setting.teller.turns([action]))
        process.enter("/wait")
        return end.get("message")

    for _ in range(rounds):
        with library.start("play", "Sunday") as process:
            process.until("ready")
            with only_free(disk, setting.random.randrange(100) * PAGE):
                failure = next(filter(None, (turn() for _ in range(100))), "a full disk failed no turn")
                expect(FULL.search(failure), failure)
                refused += 1
            expect(turn() is None, "play does not go on once there is room")
            with only_free(disk, 0):
                process.finish()
        expect(library.texts("Sunday") == story, "the story is not what was played")
        library.check_sound()
    return f"filled {refused} times, {len(story) // 2} turns kept"


def full_disk(setting):
    with small_disk(setting.folder / "disk") as disk:
        yield "play", play_as_it_fills(setting, disk, setting.scale(50, 1))
        trials = Trials(setting, disk)
        for command in setting.scale(trials.commands, trials.commands[::4]):
            # From nothing to 128 MiB, as many in each doubling.
            sizes = [0, *(int(2 ** setting.random.uniform(0, 15)) * PAGE for _ in range(24))]
            for size in setting.scale(sizes, [64 * PAGE]):
                trials.run(command, lambda _: only_free(disk, size), FULL)
        yield "other commands", trials.figure()


def read_only(setting):
    with small_disk(setting.folder / "disk") as disk:
        trials = Trials(setting, disk)
        for hindrance in (mounted_read_only, modes_read_only):
            for command in setting.scale([*trials.commands, ("list", "stories")], trials.commands[4:5]):
                trials.run(command, lambda library: hindrance(disk, library), READ_ONLY)
        yield "commands", trials.figure()
