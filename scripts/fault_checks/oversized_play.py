"""Lines, answers, templates and plugins that each go just past one limit in play."""
import json
import shutil

from standard_load import TARGET

from .oversized_files import KIB, MIB, write
from .setting import world_files
from .teller import END, Handler


def playing(folder, *lines):
    """The last argument of `play` stands for its standard input."""
    return "play", "Sunday", write(folder / "lines", "\n".join(lines) + "\n")


def event(**delta):
    return f"data: {json.dumps({'choices': [{'delta': delta}]})}\n\n".encode()


def lines(folder):
    return [
        ("an action", "64 KiB", lambda: playing(folder, "w" * (64 * KIB + 1))),
        ("a checkpoint's name", "200", lambda: playing(folder, "/checkpoint " + "n" * 201)),
        ("the author's note", "64 KiB", lambda: playing(folder, "/note " + "w" * (64 * KIB + 1))),
        ("an edit", "1024 KiB", lambda: playing(folder, "/edit last " + "w" * (MIB + 1))),
        ("a fact", "200", lambda: playing(folder, "/remember " + "n" * 201)),
        ("automatic rounds", "10", lambda: playing(folder, "/rounds 11")),
        ("dice", "100", lambda: playing(folder, "/with dice", "/roll 101d6")),
    ]


def answers(folder, teller):
    def answered(parts, status=200, **headers):
        teller.manners["oversized"] = lambda handler, _: Handler.well(handler, parts, status, **headers)
        return playing(folder, teller.action(0, "oversized"))

    words, as_json = "word " * 204 + "end ", {"content_type": "application/json"}
    too_much = "far more than any answer needs"
    calls = [{"index": n, "id": f"call{n}", "function": {"name": "check-bag", "arguments": "{}"}} for n in range(129)]
    return [
        ("tool calls", too_much, lambda: answered([event(tool_calls=calls), END])),
        ("Retry-After", "61", lambda: answered([b"{}"], 429, retry_after="61", **as_json)),
        ("a reply", "1 MiB", lambda: answered([event(content=words)] * 1025 + [END])),
        ("an answer with its reasoning", too_much, lambda: answered([event(reasoning_content=words)] * 2049 + [END])),
        ("a stream", too_much, lambda: answered([b":" + b" " * (KIB - 3) + b"\n\n"] * (64 * KIB + 1))),
        ("a stream of one line", too_much, lambda: answered([b"data: ", b"w" * 64 * MIB])),
        ("a whole response", too_much, lambda: answered([b"{", b" " * 16 * MIB, b"}"], **as_json)),
        ("a server's error", "[^w]w{1,300}[^w]", lambda: answered([b"w" * 301], 400, content_type="text/plain")),
    ]


def templates(folder):
    def checked(template):
        for name, content in (world_files() | {"prompts/host/action.liquid": template}).items():
            write(folder / "ferry" / name, content)
        return "check", folder / "ferry"

    def looped(times, body):
        return "{% for i in (1..9999) %}" * times + body + "{% endfor %}" * times

    return [
        ("nesting", "128", lambda: checked("{% if true %}" * 129 + "{% endif %}" * 129)),
        ("a range", "10,?000", lambda: checked("{% for i in (0..10001) %}{% endfor %}")),
        ("size", "4 MiB", lambda: checked(looped(1, "w" * 420))),
        ("time", "200 ms", lambda: checked(looped(3, ""))),
    ]


def install_probe(library, folder):
    """The tests' plugin, which does what its settings say. Returns whether a build of it fits."""
    builds = TARGET.glob("*/build/footlight-tests-*/out/plugins/probe/plugin.wasm")
    for component in sorted(builds, key=lambda it: -it.stat().st_mtime):
        package = shutil.copytree(component.parent, folder / "probe", dirs_exist_ok=True)
        with open(package / "plugin.yaml", "a") as manifest:
            manifest.write("permissions: {stage: [items], models: [plugin], files: true}\n")
        if library.attempt("plugin", "install", package, "--yes").status == 0:
            return True
    return False


def plugins(folder, teller):
    def scripted(script):
        return playing(folder, "/with probe", f"/set probe.context={script}", teller.action(0))

    return [
        ("memory", "128 MiB", lambda: scripted("hog")),
        ("operations", "1,?000 operations", lambda: scripted("times 1001 gain Pebble 1")),
        ("time", "2 seconds", lambda: scripted("loop")),
        ("staged bytes", "4 MiB", lambda: scripted(f"fill big {4 * MIB + 1}")),
        ("a key", "200", lambda: scripted(f"set {'k' * 201} 1")),
        ("model calls", "16 model calls", lambda: scripted("times 17 ask plugin")),
        ("a file", "16 MiB", lambda: scripted(f"file fill big {16 * MIB + 1}")),
        ("a file's name", "Use a plain name", lambda: scripted(f"file write {'n' * 201} 1")),
        ("a text setting", "64 KiB", lambda: playing(folder, "/with probe", "/set probe.view=" + "w" * (64 * KIB + 1))),
    ]
