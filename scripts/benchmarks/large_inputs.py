"""Seeded large inputs: many chats, cards and plugins, and a campaign in Chinese."""
import base64
import functools
import json
import random
import re
import shutil
import struct
import zlib

from standard_load import TARGET, chance, prose

# The commoner level of GB 2312.
HANZI = bytes(byte for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF) for byte in (row, cell)).decode("gb2312")


@functools.cache
def chinese_word(word):
    return "".join(random.Random(word).choices(HANZI, k=min(3, (len(word) + 2) // 3)))


def in_chinese(text):
    """Word for word and without spaces, so that it means nothing but repeats as the English does."""
    text = re.sub(r"[a-z]+", lambda word: chinese_word(word[0]), text.lower())
    return text.translate(str.maketrans(",.?", "，。？", " "))


def translate_saga(folder):
    header, *messages = map(json.loads, (folder / "chat.jsonl").read_text().splitlines())
    messages = [message | {"mes": in_chinese(message["mes"])} for message in messages]
    (folder / "chat.jsonl").write_text("\n".join(map(json.dumps, [header, *messages])))
    book = json.loads((folder / "saga-lore.json").read_text())
    for entry in book["entries"].values():
        entry |= {field: in_chinese(entry[field]) for field in ("comment", "content")}
        entry |= {field: list(map(in_chinese, entry[field])) for field in ("key", "keysecondary")}
    (folder / "saga-lore.json").write_text(json.dumps(book))


def write_chats(folder, count, length=50):
    """Cuts the campaign's chat into stories."""
    header, *messages = (folder / "chat.jsonl").read_text().splitlines()
    (folder / "chats").mkdir()
    for index in range(count):
        lines = [header, *messages[index * length:][:length]]
        (folder / f"chats/Tale {index}.jsonl").write_text("\n".join(lines))
    return folder / "chats"


def png(card):
    """The card in a picture of 64 by 96 pixels of noise, which is 18 KB."""
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = b"".join(b"\0" + chance.randbytes(64 * 3) for _ in range(96))
    return b"".join([b"\x89PNG\r\n\x1a\n", chunk(b"IHDR", struct.pack(">IIBBBBB", 64, 96, 8, 2, 0, 0, 0)),
                     chunk(b"tEXt", b"chara\0" + base64.b64encode(json.dumps(card).encode())),
                     chunk(b"IDAT", zlib.compress(rows, 0)), chunk(b"IEND", b"")])


def write_cards(folder, count):
    card = json.loads((folder / "card.json").read_text())
    (folder / "cards").mkdir()
    for index in range(count):
        card["data"] |= {"name": f"Pilot {index}", "description": prose(300), "first_mes": prose(150),
                         "tags": [f"crew {chance.randrange(200)}" for _ in range(4)], "extensions": {}}
        (folder / f"cards/{index}.png").write_bytes(png(card))
    return folder / "cards"


def write_plugins(folder, count):
    """Copies of Style Review from the build, since it reads the story and adds to every prompt."""
    built = TARGET.glob("*/build/footlight-bundled-*/out/bundle/plugins/style-review/plugin.wasm")
    original = max(built, key=lambda module: module.stat().st_mtime).parent
    for index in range(count):
        copy = shutil.copytree(original, folder / f"review-{index}")
        manifest = (copy / "plugin.yaml").read_text()
        (copy / "plugin.yaml").write_text(re.sub(r"name: (style|Style Review)\n", rf"name: review-{index}\n", manifest))
        # A custom section of its own, so that no copy is spared compiling by another.
        with open(copy / "plugin.wasm", "ab") as module:
            module.write(b"\0\5\4" + b"%04d" % index)
        yield copy
