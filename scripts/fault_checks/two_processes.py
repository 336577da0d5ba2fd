"""Several processes use one library at the same time."""
import itertools
from concurrent.futures import ThreadPoolExecutor, wait

from .program import expect


def first_start(setting):
    """Four processes find the folder empty at once."""
    library, titles = setting.library(), list("ABCD")
    with ThreadPoolExecutor(len(titles)) as pool:
        list(pool.map(lambda title: library.run("new", "salt-ledger", "--title", title), titles))
    expect(sorted(story["name"] for story in library.run("list", "stories")) == titles, "a new story was lost")
    library.check_sound()


def player(library, story, actions):
    """Returns the committed actions, by the position that was reported for each reply."""
    committed = {}
    with library.start("play", story) as process:
        process.until("ready")
        for action in actions:
            [end] = [event for event in process.enter(action) if event["event"] in ("committed", "failed")]
            if end["event"] == "committed":
                committed[end["position"]] = action
            else:
                expect("moved on in another" in end["message"], end["message"])
        process.finish()
    return committed


def meddle(setting, library, players):
    """Imports and backs up for as long as there is play, and checks that each backup restores."""
    backup, spare = setting.folder / "live.backup", setting.library()
    for rounds in itertools.count(1):
        library.run("import", setting.folder / "chat.jsonl", "--again")
        library.run("backup", backup)
        spare.run("restore", backup)
        expect(len(spare.texts("Shared")) % 2 == 1, "a backup holds half a turn")
        if rounds == 10 or not wait(players, timeout=1).not_done:
            return rounds


def run(setting):
    starts = setting.scale(50, 1)
    for _ in range(starts):
        first_start(setting)
    yield "first starts of four processes at once", starts

    library, turns = setting.with_story("Shared"), setting.scale(500, 6)
    library.run("new", "salt-ledger", "--title", "Apart")
    opening, stories = library.texts("Shared"), ["Shared", "Shared", "Apart"]
    with ThreadPoolExecutor(len(stories)) as pool:
        players = [pool.submit(player, library, story, setting.actions(turns)) for story in stories]
        rounds = meddle(setting, library, players)
        first, second, apart = [future.result() for future in players]
    expect(not first.keys() & second.keys(), "two turns were reported at one position")
    expect(len(apart) == turns, "play in one story failed a turn of another")
    for story, committed in [("Shared", first | second), ("Apart", apart)]:
        played = setting.teller.turns(committed[position] for position in sorted(committed))
        expect(library.texts(story) == opening + played, f"{story} is not what was played")
    expect(len(library.run("list", "stories")) == 2 + rounds, "an import was lost")

    with library.start("play", "Shared") as process:
        process.until("ready")
        refusal = library.attempt("restore", setting.folder / "live.backup").errors
        expect("open in another" in refusal, "a library was restored while it was open")
    library.check_sound()
    yield "two players in one story", f"{len(first)} and {len(second)} of {turns} turns each committed, the rest overtaken"
    yield "beside them", f"{turns} turns of another story, {rounds} imports and {rounds} backups"
