"""A model server on loopback whose reply follows from the action, and which misbehaves on request."""
import collections
import contextlib
import http.server
import json
import re
import socket
import struct
import threading
import time

from standard_load import Server, bookkeep, chunks

END = b'data: {"choices":[{"delta":{},"finish_reason":"stop"}]}\n\ndata: [DONE]\n\n'
ACTION = re.compile(rb"Step (\d+), ([a-z_]+):")


class Teller(http.server.ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, replies, actions):
        super().__init__(("127.0.0.1", 0), Handler)
        self.replies, self.actions = replies, actions
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.tries = collections.Counter()
        # Picks the manner of each background call.
        self.aside = lambda: "well"
        # Further manners: functions of a handler and the answer's parts.
        self.manners = {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def action(self, step, manner="well"):
        """An action that the server answers in that manner, which is a method of `Handler`."""
        return f"Step {step}, {manner}: {self.actions[step % len(self.actions)]}"

    def reply(self, action):
        return self.replies[int(ACTION.match(action.encode())[1]) % len(self.replies)]

    def turns(self, actions):
        """The entries that these actions leave in a story."""
        return [text for action in actions for text in (action, self.reply(action))]

    def handle_error(self, *_):
        """A client that is killed hangs up."""


class Handler(Server):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        request = json.loads(body)
        if request["model"] == "aside":
            content = bookkeep(request) if "response_format" in request else "Noted."
            choice = {"message": {"content": content}, "finish_reason": "stop"}
            whole = json.dumps({"choices": [choice]}).encode()
            self.kind, self.asked, manner = "application/json", None, self.server.aside()
            parts = [whole[start:start + 16] for start in range(0, len(whole), 16)]
        else:
            action = list(ACTION.finditer(body))[-1]
            self.kind, self.asked, manner = "text/event-stream", action[0], action[2].decode()
            parts = [*chunks(self.server.reply(action[0].decode())), END]
            self.server.tries[self.asked] += 1
        (self.server.manners.get(manner) or getattr(Handler, manner))(self, parts)

    def well(self, parts, status=200, **headers):
        self.send_response(status)
        for name, value in ({"content_type": self.kind} | headers).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(b"".join(parts))

    def pause(self, parts):
        self.well(parts[:3])
        time.sleep(0.1)
        self.wfile.write(b"".join(parts[3:]))

    def dribble(self, parts):
        whole = b"".join(parts)
        self.well([])
        for start in range(0, len(whole), 7):
            self.wfile.write(whole[start:start + 7])

    def stall(self, parts):
        """Says no more until the client hangs up."""
        self.well(parts[:len(parts) // 2])
        with contextlib.suppress(OSError):
            self.rfile.read(1)

    def hang_up(self, _):
        pass

    def cut(self, parts):
        self.well(parts[:len(parts) // 2])

    def cut_in_event(self, parts):
        self.well([*parts[:3], parts[3][:11]])

    def reset(self, parts):
        self.cut(parts)
        self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.rfile.close()
        self.connection.close()

    def bad_json(self, parts):
        self.well([*parts[:3], b'data: {"choices":[{"delta":{"cont\n\n', *parts[4:]])

    def bad_bytes(self, parts):
        self.well([*parts[:3], b"data: \xff\xfe\x00\xc3\n\n", *parts[4:]])

    def wrong_shape(self, _):
        self.well([b'data: {"choices":[{"delta":{"content":{"a":[1]}}},7]}\n\n', END])

    def web_page(self, _):
        self.well([b"<html><h1>Sign in to this network</h1></html>"], content_type="text/html")

    def late_error(self, parts):
        self.well([*parts[:3], b'data: {"error":{"message":"Overloaded","code":502}}\n\n'])

    def limited(self, _):
        self.well([b'{"error":{"message":"Slow down"}}'], 429, content_type="application/json", retry_after="0")

    def limited_once(self, parts):
        (self.well if self.server.tries[self.asked] > 1 else self.limited)(parts)

    def overloaded(self, _):
        self.well([b"Service unavailable"], 503, content_type="text/plain", retry_after="0")
