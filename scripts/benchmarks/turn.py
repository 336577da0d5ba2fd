"""Times a turn in the terminal, and counts what the model has to reread."""
import json
import os
import statistics
import sys

from standard_load import TARGET, Play, Server, chance, chunks, scratch_folder, serve, standard_story, timed, written

TURNS = 60


def ms(times):
    return f"{statistics.median(times) * 1000:.1f} ms"


def kb(size):
    return f"{size / 1000:.1f} KB"


def play_turns(play, actions, replies):
    send, save, reread, history, calls_first = [], [], [], [], 0
    at_first, calls = written(play.process), Server.calls
    for action, reply in zip(actions[:TURNS + 1], replies):
        Server.answer = [b"".join(chunks(reply))]
        before, calls_so_far = Server.request_body, Server.calls
        sent, ready = play.enter(action)
        send.append(Server.arrived - sent)
        save.append(ready - Server.ended)
        calls_first += Server.calls_before - calls_so_far
        play.enter("/wait")
        reread.append(len(Server.request_body) - len(os.path.commonprefix([before, Server.request_body])))
        history.append(sum(len(m["content"]) for m in json.loads(Server.request_body)["messages"][1:-1]))
    return {
        "first send": ms(send[:1]), "send": ms(send[1:]), "save": ms(save[1:]),
        "calls before the narrator's": calls_first, "calls after it, a turn": f"{(Server.calls - calls) / len(send):.2f}",
        "last request": kb(len(Server.request_body)), "least history": kb(min(history)),
        "reread, median": kb(statistics.median(reread[1:])), "reread, mean": kb(statistics.mean(reread[1:])),
        "written, a turn": kb((written(play.process) - at_first) / len(send)),
    }


def measure(folder, messages, url):
    environment, story, actions, told, making = standard_story(folder, messages, url)
    figures = {name: ms([took]) for name, took in making.items()} | {"calls for the backlog": Server.calls}
    launches = []
    for _ in range(9):
        play = Play(environment, story)
        launches.append(play.launch)
        play.close()
    figures["launch"] = ms(launches)

    play = Play(environment, story)
    figures |= play_turns(play, actions, chance.sample(told, TURNS + 1))
    (TARGET / "bench-request.json").write_bytes(Server.request_body)
    names = [entry["key"][0] for entry in json.loads((folder / "saga-lore.json").read_text())["entries"].values()]
    for kind, text in [("a rare phrase", " ".join(told[len(told) // 2].split()[:9])), ("a common name", names[0])]:
        total = timed(environment, "search", story, text)[1]["total"]
        figures[f"search for {kind} ({total} entries): in play; as a command"] = "; ".join([
            ms([play.time(f"/find {text}") for _ in range(9)]), ms([timed(environment, "search", story, text)[0] for _ in range(9)])])
    figures["undo"] = ms([play.time("/undo") for _ in range(TURNS)])
    play.close()
    return figures


url = serve()
for length in map(int, sys.argv[1:] or [10000]):
    Server.calls = 0
    with scratch_folder() as folder:
        print(f"{length} messages, in the terminal")
        for name, figure in measure(folder, length, url).items():
            print(f"  {name}: {figure}", flush=True)
