"""What the benchmarks share: a generated campaign, and a scripted server on loopback."""
import contextlib
import http.server
import json
import os
import pathlib
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from typing import NamedTuple

ROOT = pathlib.Path(__file__).resolve().parent.parent
TARGET = pathlib.Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
BINARY = os.environ.get("FOOTLIGHT_BINARY", TARGET / "release/footlight")
LORE, CONTEXT = 2000, 32768
chance = random.Random(1)
sentences, present = [], []


def prose(words):
    text = []
    while len(text) < words:
        text += chance.choice(sentences).split()
    return " ".join(text[:words]).rstrip(".,") + "."


def track(story):
    """People come and go and things change hands, by names that the latest turn has."""
    people = list(dict.fromkeys(re.findall(r"Ask (\w+) about|(\w{7,}) \w+ed the", story)))[-4:]
    gone, present[:] = [name for name in present if name not in people[:2]], people[:2]
    places = re.findall(r"(?:over|by|in) the (\w+)", story) or ["quay"]
    things = re.findall(r"where the \w+ (\w+) lay", story)[-1:]
    return {
        "people": [{"name": "".join(name), "present": index < 2, "status": prose(6), "disposition": prose(5)}
                   for index, name in enumerate(people)] + [{"name": "".join(name), "present": False} for name in gone],
        "place": {"name": places[-1], "description": prose(12)},
        "items": [{"name": thing, "change": 1} for thing in things],
        "threads": [{"name": f"Settle the debt of house {chance.randrange(4)}", "description": prose(12)}],
        "minutes": 10, "time": "",
    }


def bookkeep(request):
    """A valid answer to any of the bundled plugins' calls, as long as it was asked to be."""
    schema = request["response_format"]["json_schema"]["schema"]
    if "people" in schema["properties"]:
        return json.dumps(track(request["messages"][-1]["content"]))
    asked = re.search(r"at most (\d+) words", request["messages"][-1]["content"])
    lengths = {"summary": int(asked[1]) if asked else 100, "blocks": 50, "facts": 18, "recap": 20,
               "choice": 10, "actions": 10}

    def fill(schema, words):
        if "properties" in schema:
            return {key: fill(inner, lengths.get(key, words)) for key, inner in schema["properties"].items()}
        return [f"{prose(words)[:-1]} {end}." for end in ("now", "here", "again")] if schema.get("type") == "array" else prose(words)

    return json.dumps(fill(schema, 3))


class Server(http.server.BaseHTTPRequestHandler):
    disable_nagle_algorithm = True
    # The narrator's next reply, and how many of its chunks go out in a second, if not all at once.
    answer, rate = [], None
    request_body = b""
    arrived = ended = 0.0
    calls = calls_before = 0

    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        arrived = time.perf_counter()
        self.send_response(200)
        if b'"model":"aside"' in body:
            Server.calls += 1
            choice = {"message": {"content": bookkeep(json.loads(body))}, "finish_reason": "stop"}
            self.send_header("content-type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [choice]}).encode())
            return
        Server.request_body, Server.arrived, Server.calls_before = body, arrived, Server.calls
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        started = time.perf_counter()
        for index, chunk in enumerate(Server.answer):
            if Server.rate:
                time.sleep(max(0, started + index / Server.rate - time.perf_counter()))
            self.wfile.write(chunk)
        # A real model is slower than the reader, so the reader is let catch up before the end.
        time.sleep(0.02)
        Server.ended = time.perf_counter()
        self.wfile.write(b'data: {"choices":[{"delta":{},"finish_reason":"stop"}]}\n\ndata: [DONE]\n\n')

    def do_GET(self):
        self.send_error(404)

    def log_message(self, *_):
        pass


def chunks(reply):
    """A reply as a stream's events, of about a token each."""
    pieces = [{"choices": [{"delta": {"content": reply[i:i + 5]}}]} for i in range(0, len(reply), 5)]
    return [f"data: {json.dumps(piece)}\n\n".encode() for piece in pieces]


def serve():
    """Starts the server, and returns its address."""
    server = http.server.HTTPServer(("127.0.0.1", 0), Server)
    server.handle_error = lambda *_: None
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/v1"


def environment_for(folder, url):
    return {"FOOTLIGHT_HOME": folder / "home", "FOOTLIGHT_MODEL": "aside", "FOOTLIGHT_STORY_MODEL": "story",
            "FOOTLIGHT_BASE_URL": url, "FOOTLIGHT_CONTEXT": str(CONTEXT), "FOOTLIGHT_KEYS": "file"}


@contextlib.contextmanager
def scratch_folder():
    # Beside the build, because the usual place for temporary files may not be a real disk.
    TARGET.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=TARGET) as folder:
        yield pathlib.Path(folder).resolve()


def count_in(process, file, field):
    return int(re.search(rf"^{field}: +(\d+)", pathlib.Path(f"/proc/{process.pid}/{file}").read_text(), re.M)[1])


def written(process):
    return count_in(process, "io", "write_bytes")


def timed(environment, *arguments):
    """The seconds that a command takes, and what it prints."""
    started = time.perf_counter()
    done = subprocess.run([BINARY, *arguments, "--json"], env=environment, check=True, stdout=subprocess.PIPE)
    return time.perf_counter() - started, json.loads(done.stdout)


def write_saga(folder, messages, lore=LORE):
    """Writes the campaign's files, and returns its replies."""
    subprocess.run([sys.executable, ROOT / "scripts/make_saga.py", "--messages", str(messages), "--lore", str(lore),
                    "--out", folder], check=True)
    with open(folder / "chat.jsonl") as chat:
        told = [message["mes"] for message in map(json.loads, chat) if message.get("is_user") is False]
    sentences[:] = re.split(r"(?<=\.)\s+", " ".join(told[:50]).replace("*", "").replace('"', ""))
    return told


class Play:
    def __init__(self, environment, story):
        started = time.perf_counter()
        self.process = subprocess.Popen([BINARY, "play", story, "--json"], stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE, env=environment)
        self.launch = self.ready() - started

    def ready(self):
        for line in self.process.stdout:
            assert not line.startswith(b'{"event":"failed"') and b" failed: " not in line, line
            if line.startswith(b'{"event":"ready"'):
                return time.perf_counter()
        sys.exit("footlight ended early")

    def enter(self, line):
        sent = time.perf_counter()
        self.process.stdin.write(line.encode() + b"\n")
        self.process.stdin.flush()
        return sent, self.ready()

    def time(self, line):
        sent, ready = self.enter(line)
        return ready - sent

    def close(self):
        self.process.stdin.close()
        self.process.wait()


class Story(NamedTuple):
    environment: dict
    id: str
    actions: list
    replies: list
    # The seconds that each step of making it took.
    making: dict


def standard_story(folder, messages, url):
    """The campaign, imported with its lore, and with all of its past in chapters."""
    environment, replies = environment_for(folder, url), write_saga(folder, messages)
    chat, imported = timed(environment, "import", folder / "chat.jsonl")
    lore, _ = timed(environment, "import", folder / "saga-lore.json", "--into", imported["story"])
    with contextlib.closing(Play(environment, imported["story"])) as play:
        for line in ["/chapters backlog", "/chapters start", "/wait"]:
            play.enter(line)
    making = {"import the chat": chat, "import the lore": lore, "first launch": play.launch}
    return Story(environment, imported["story"], json.loads((folder / "turns.json").read_text())["inputs"], replies, making)
