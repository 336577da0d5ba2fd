"""What every part starts from: a generated campaign, a server, and libraries that hold stories."""
import itertools
import json
import random
import shutil
import zipfile

from standard_load import write_saga

from .program import Library, expect
from .teller import Teller


def write_zip(path, files, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(path, "w", method, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def world_files(summary="A crossing."):
    return {"world.yaml": f"name: Ferry\nid: ferry\nsummary: {summary}\nopenings: [{{text: We cast off.}}]\n",
            "WORLD.md": "A ferry at night.\n"}


class Setting:
    def __init__(self, folder, components, quick, seed):
        self.folder, self.components, self.quick, self.seed = folder, components, quick, seed
        self.random, self.numbers = random.Random(seed), itertools.count()
        replies = write_saga(folder, self.scale(2000, 100))
        self.teller = Teller(replies, json.loads((folder / "turns.json").read_text())["inputs"])

    def scale(self, full, quick):
        return quick if self.quick else full

    def library(self):
        return Library(self.folder / f"library-{next(self.numbers)}", self.teller.url, self.components)

    def actions(self, count):
        return [self.teller.action(next(self.numbers)) for _ in range(count)]

    def play(self, library, story, turns):
        outcome = library.attempt("play", story, lines=self.actions(turns))
        expect(len(outcome.events("committed")) == turns, f"`play` failed: {outcome.complaint()[-500:]}")

    def with_story(self, title):
        """A library with one new story."""
        library = self.library()
        library.run("new", "salt-ledger", "--title", title)
        return library

    def with_saga(self, title):
        """A library with the campaign's chat as its one story."""
        library = self.library()
        story = library.run("import", self.folder / "chat.jsonl")["story"]
        library.run("story", "rename", story, title)
        return library

    def world(self, edition):
        files = world_files(edition) | {f"media/{number}.txt": edition * 500 for number in range(50)}
        return write_zip(self.folder / f"ferry-{edition}.zip", files)

    def changes(self):
        """A library, and by kind the commands that must change it wholly or not at all."""
        other, story, backup = self.with_saga("Saga"), self.folder / "saga.footlight", self.folder / "saga.backup"
        other.run("import", self.world("second"))
        other.run("export", "Saga", "-o", story)
        other.run("backup", backup)
        shutil.rmtree(other.folder)
        library = self.with_story("Sunday")
        library.run("import", self.world("first"))
        files = [self.folder / "chat.jsonl", story, self.folder / "saga-lore.json", self.world("second")]
        return library, {"import": [("import", file) for file in files], "restore": [("restore", backup)]}
