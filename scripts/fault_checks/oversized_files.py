"""Files that are each just past one limit, by the page of the docs that states it."""
import base64
import json
import random
import zipfile

from .setting import world_files, write_zip

KIB, MIB, GIB = 1 << 10, 1 << 20, 1 << 30
PNG = base64.b64decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==")
CARD = {"spec": "chara_card_v3", "spec_version": "3.0", "data": {"name": "Purser", "first_mes": "Tickets."}}


def write(path, content, size=None):
    """With a size, the rest of the file is a hole, which takes no room."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "wb") as file:
        file.write(content.encode() if isinstance(content, str) else content)
        file.truncate(size)
    return path


def empty_files(count, folder="media"):
    return {f"{folder}/{number}.txt": "" for number in range(count)}


def add_filler(path, name, size, noise=0, filler=b" "):
    """`noise` bytes in each MiB do not pack, which keeps a zip from being too tightly packed."""
    block = base64.b64encode(random.Random(1).randbytes(noise))[:noise].ljust(MIB, filler)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1 if noise else 9) as archive:
        with archive.open(name, "w", force_zip64=True) as file:
            for start in range(0, size, MIB):
                file.write(block[:size - start])
    return path


def card(**fields):
    return json.dumps(CARD | {"data": CARD["data"] | fields})


def worlds(folder):
    def world(files, sizes=()):
        for name, content in (world_files() | files).items():
            write(folder / "ferry" / name, content, dict(sizes).get(name))
        return "import", folder / "ferry"

    def listed(name, items):
        return world({f"data/{name}.yaml": json.dumps(items)})

    def with_keys(**keys):
        return {"world.yaml": json.dumps({"name": "Ferry", "summary": "A crossing."} | keys)}

    def named(count):
        return [{"name": f"Thing {number}"} for number in range(count)]

    def zipped():
        return write_zip(folder / "ferry.zip", world_files())

    aliases = "- {title: A, content: B, keys: &k [" + "a," * 1000 + "]}\n" + "- {title: A, content: B, keys: *k}\n" * 101
    return [
        ("nesting", "128", lambda: world({"data/lorebook.yaml": "[" * 129 + "]" * 129})),
        ("a name", "200", lambda: listed("items", [{"name": "n" * 201}])),
        ("a text file", "16 MiB", lambda: world({"WORLD.md": "w" * (16 * MIB + 1)})),
        ("text through aliases", "16 MiB", lambda: world({"data/lorebook.yaml": f"- &a {'w' * MIB}\n" + "- *a\n" * 16})),
        ("values", "1,?000,?000|million", lambda: listed("lorebook", [0] * 1_000_001)),
        ("values through aliases", "100,?000", lambda: world({"data/lorebook.yaml": aliases})),
        ("stats", "64", lambda: listed("stats", named(65))),
        ("places, items and quests", "1,?000", lambda: listed("items", named(1001))),
        ("their size", "4 MiB", lambda: listed("places", [it | {"description": "w" * 8 * KIB} for it in named(513)])),
        ("an opening", "1 MiB", lambda: world(with_keys(openings=[{"text": "w" * (MIB + 1)}]))),
        ("a cover", "32 MiB", lambda: world(with_keys(cover="a.png") | {"a.png": PNG}, {"a.png": 32 * MIB + 1})),
        ("a folder's size", "2 GiB", lambda: world({"media/a.txt": ""}, {"media/a.txt": 2 * GIB})),
        ("a folder's files", "20,?000", lambda: world(empty_files(20_000))),
        ("folders within folders", "32", lambda: world({"a/" * 33 + "a.txt": ""})),
        ("a zip's size", "2 GiB", lambda: ("import", add_filler(zipped(), "a.txt", 2 * GIB, 32 * KIB))),
        ("a zip's packing", "100 times", lambda: ("import", add_filler(zipped(), "a.txt", 32 * MIB))),
        ("a zip's files", "20,?000", lambda: ("import", write_zip(folder / "a.zip", world_files() | empty_files(20_000)))),
    ]


def imports(folder):
    def file(name, content, size=None):
        return "import", write(folder / name, content, size)

    def charx(files, **fields):
        return write_zip(folder / "a.charx", {"card.json": card(**fields)} | files)

    def chat(text):
        return "".join(json.dumps({"name": "A", "is_user": False, "mes": mes}) + "\n" for mes in ("Hello.", text))

    def assets(count):
        return [{"type": "emotion", "uri": f"embeded://{n}.png", "name": str(n), "ext": "png"} for n in range(count)]

    def tightly_packed():
        with zipfile.ZipFile(path := charx({}, assets=assets(3)), "a", zipfile.ZIP_DEFLATED) as archive:
            for number in range(3):
                archive.writestr(f"{number}.png", PNG.ljust(23 * MIB + number, b"\0"))
        return "import", path

    prompts = {"format": "footlight-prompts", "name": "Long", "templates": {"host/advance": {"text": "w" * 16 * MIB}}}
    return [
        ("any file", "2 GiB", lambda: file("a.jsonl", chat("Hello."), 2 * GIB + 1)),
        ("a chat's message", "1 MiB", lambda: file("a.jsonl", chat("w" * (MIB + 1)))),
        ("a card's JSON", "64 MiB", lambda: file("a.json", card(description="w" * 64 * MIB))),
        ("a card's values", "million|2,?000,?000", lambda: file("a.json", card(tags=[0] * 2_000_000))),
        ("a card's files", "[25]0,?000", lambda: ("import", charx(empty_files(50_000)))),
        ("a card's picture", "32 MiB", lambda: ("import", charx({"0.png": PNG.ljust(32 * MIB + 1)}, assets=assets(1)))),
        ("a card's packing", "unpack", tightly_packed),
        ("a lorebook's YAML", "16 MiB", lambda: file("a.yaml", f"- title: A\n  keys: [a]\n  content: {'w' * 16 * MIB}\n")),
        ("a prompt set", "16 MiB", lambda: file("a.json", json.dumps(prompts))),
    ]


def story_files(folder, sound):
    with zipfile.ZipFile(sound) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    manifest, opening = json.loads(parts["footlight.json"]), json.loads(parts["turns.jsonl"])

    def story(changed):
        files = {name: content for name, content in (parts | changed).items() if content is not None}
        return write_zip(folder / "a.footlight", files)

    def filled(name, size, noise):
        return "import", add_filler(story({name: None}), name, size, noise)

    def long_entry():
        body = {"kind": "reply", "segments": [{"kind": "narration", "text": "w" * (4 * MIB + 1)}], "source": ""}
        return "import", story({"turns.jsonl": json.dumps(opening | {"entries": [opening["entries"][0] | {"body": body}]})})

    def many_marks():
        marks = [{"name": f"Mark {n}", "kind": "checkpoint", "turn": manifest["head"]} for n in range(10_001)]
        return "import", story({"footlight.json": json.dumps(manifest | {"marks": marks})})

    return [
        ("branches and checkpoints", "10,?000", many_marks),
        ("an entry", "4 MiB", long_entry),
        ("a picture", "32 MiB", lambda: filled(f"pictures/{'0' * 64}.png", 32 * MIB + 1, 32 * KIB)),
        ("a line", "64 MiB", lambda: filled("turns.jsonl", 64 * MIB + 1, 32 * KIB)),
        ("a list", "512 MiB", lambda: filled("turns.jsonl", 512 * MIB + 1, 32 * KIB)),
        ("its size", "2 GiB", lambda: filled("pictures/a.png", 2 * GIB, 32 * KIB)),
        ("its packing", "200 times", lambda: filled("turns.jsonl", 32 * MIB, 0)),
        ("its files", "100,?000", lambda: ("import", story(empty_files(100_000, "pictures")))),
    ]


def others(folder):
    def plugin(files, size=None):
        write(folder / "bard/plugin.yaml", "name: Bard\nversion: 0.1.0\nsummary: Verse\n")
        write(folder / "bard/plugin.wasm", b"\0asm\x0d\0\x01\0", size)
        for name, content in files.items():
            write(folder / "bard" / name, content)
        return "plugin", "install", folder / "bard", "--yes"

    def backup():
        head = {"footlight-backup.json": '{"format": 1, "schema": 1, "made": "2025-01-01T00:00:00Z"}'}
        return "restore", write_zip(folder / "a.footlight-backup", head | empty_files(1_000_000, "worlds"))

    character = "vault", "new", "character"
    return [
        ("a story's title", "200", lambda: ("story", "rename", "Sunday", "n" * 201)),
        ("a name in the vault", "200", lambda: (*character, "n" * 201)),
        ("a text in the vault", "1 MiB",
         lambda: (*character, "A", "--file", f"description={write(folder / 'a.txt', 'w' * (MIB + 1))}")),
        ("a picture in the vault", "32 MiB", lambda: (*character, "A", "--picture", write(folder / "a.png", PNG, 32 * MIB + 1))),
        ("a file to proofread", "4 MiB", lambda: ("proof", write(folder / "a.txt", "word " * (4 * MIB // 5 + 1)))),
        ("a component", "256 MiB", lambda: plugin({}, 256 * MIB + 1)),
        ("a plugin's translations", "1 MiB", lambda: plugin({"translations/zh-CN.po": "#" * (MIB + 1)})),
        ("a backup's files", "1,?000,?000", backup),
    ]
