"""The real program, run as a process on a library of its own."""
import contextlib
import hashlib
import json
import shutil
import subprocess
import tempfile
import threading
from typing import NamedTuple

from standard_load import BINARY, environment_for

# Seconds after which a process is taken to hang. No machine is this slow.
PATIENCE = 300


class Fault(Exception):
    pass


def expect(condition, complaint):
    if not condition:
        raise Fault(complaint)


class Outcome(NamedTuple):
    status: int
    output: str
    errors: str

    def events(self, *kinds):
        # A kill can cut the last line short.
        events = map(json.loads, self.output.split("\n")[:-1])
        return [event for event in events if event["event"] in kinds]

    def complaint(self):
        return (self.errors + self.output).strip()


class Process:
    """Leaving its `with` block ends it. A crash, a panic or a hang is a fault."""

    def __init__(self, command, environment, source=None, patience=PATIENCE):
        self.name = " ".join(map(str, command[command.index(BINARY) + 1:]))[:200]
        self.errors, self.patience = tempfile.TemporaryFile(), patience
        self.child = subprocess.Popen(command, env=environment, stdin=source or subprocess.PIPE,
                                      stdout=subprocess.PIPE, stderr=self.errors)
        self.killed = False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.kill()
        with contextlib.suppress(BrokenPipeError):
            self.child.__exit__(None, None, None)
        self.errors.close()

    def kill(self):
        self.killed = True
        self.child.kill()

    def send(self, line):
        self.child.stdin.write(line.encode() + b"\n")
        self.child.stdin.flush()

    @contextlib.contextmanager
    def watched(self):
        watchdog = threading.Timer(self.patience, self.child.kill)
        watchdog.start()
        try:
            yield
        finally:
            watchdog.cancel()

    def until(self, kind):
        """The events up to and including the next one of this kind."""
        events = []
        with self.watched():
            for line in self.child.stdout:
                events.append(json.loads(line))
                if events[-1]["event"] == kind:
                    return events
        raise Fault(f"`{self.name}` ended before `{kind}`: {self.finish().errors}")

    def enter(self, line):
        self.send(line)
        return self.until("ready")

    def finish(self):
        with self.watched():
            if self.child.stdin:
                self.child.stdin.close()
            output, status = self.child.stdout.read().decode(errors="replace"), self.child.wait()
        self.errors.seek(0)
        errors = self.errors.read().decode()
        expect("panicked" not in errors + output, f"`{self.name}` panicked: {errors[-2000:]}")
        expect(status != -9 or self.killed, f"`{self.name}` hung")
        expect(status in (0, 1, -9), f"`{self.name}` ended with status {status}: {errors[-2000:]}")
        return Outcome(status, output, errors)

    def status(self, field):
        """A number from /proc, where sizes are in KiB. It is 0 once the process has ended."""
        with contextlib.suppress(OSError), open(f"/proc/{self.child.pid}/status") as lines:
            return next((int(line.split()[1]) for line in lines if line.startswith(field + ":")), 0)
        return 0


def digest(data):
    return hashlib.sha256(data).hexdigest()[:12]


class Library:
    def __init__(self, folder, url, components):
        self.folder, self.home, self.url, self.components = folder, folder / "home", url, components
        self.environment = environment_for(folder, url)
        # A command that the program is run under.
        self.wrapper = []
        # Shared, so that plugins are compiled once.
        link = self.home / "cache/components"
        if not link.is_symlink():
            link.parent.mkdir(parents=True)
            link.symlink_to(components)

    def copy(self, folder):
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(self.home, folder / "home", symlinks=True)
        return Library(folder, self.url, self.components)

    def start(self, *arguments, **options):
        return Process([*self.wrapper, BINARY, *arguments, "--json"], self.environment, **options)

    def attempt(self, *arguments, lines=()):
        with self.start(*arguments) as process:
            with contextlib.suppress(BrokenPipeError):
                if lines:
                    process.send("\n".join(lines))
            return process.finish()

    def run(self, *arguments):
        outcome = self.attempt(*arguments)
        expect(outcome.status == 0, f"`{arguments[0]}` failed: {outcome.complaint()}")
        return json.loads(outcome.output)

    def texts(self, story):
        return [entry["text"] for entry in self.run("show", story)["entries"]]

    def contents(self):
        """Each story, the vault and each world, in a form that is equal if they are."""
        found = {}
        for story in self.run("list", "stories"):
            turns = self.run("show", story["id"], "--timeline")["turns"]
            found.setdefault(story["name"], []).append((turns, digest(json.dumps(self.texts(story["id"])).encode())))
        found = {name: sorted(stories) for name, stories in found.items()}
        found["vault"] = sorted(item["name"] for item in self.run("vault", "list"))
        for world in self.home.glob("worlds/[!.]*"):
            found[f"worlds/{world.name}"] = {str(file.relative_to(world)): digest(file.read_bytes())
                                             for file in world.rglob("*") if file.is_file()}
        return found

    def check_sound(self):
        """The database passes SQLite's integrity check, and nothing temporary is left beside it."""
        # With no server named, no model is called.
        offline = {name: self.environment[name] for name in ("FOOTLIGHT_HOME", "FOOTLIGHT_KEYS")}
        with Process([BINARY, "doctor", "--json"], offline) as doctor:
            findings = json.loads(doctor.finish().output)["findings"]
        for finding in findings:
            expect(finding["subject"] not in ("Library", "Content") or finding["level"] == "ok", finding["message"])
        expect(any("sound database" in finding["message"] for finding in findings), "the database was not checked")
        left = [*self.home.glob(".*"), *self.home.glob("import-*")]
        expect(not left, f"temporary files were left: {left}")
