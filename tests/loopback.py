"""A server on the loopback interface that speaks the Messages API, for the real SDK to call."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def finding(subject, predicate, target, quote, segment=0, **more):
    return {
        "first_segment": segment,
        "last_segment": segment,
        "quote": quote,
        "subject": subject,
        "subject_type": "role",
        "predicate": predicate,
        "object": target,
        "object_type": "role",
        "negated": False,
        "basis": "explicit",
        "hedged": False,
        "cited": False,
        "contexts": [],
        "polarity": "",
        "position": 0,
        "handed_over": "",
        "cadence": "",
        "uncertainty": "",
        "code": False,
        "subject_alias": "",
        "object_alias": "",
    } | more


@dataclass
class Reply:
    findings: list = field(default_factory=list)
    stop_reason: str = "end_turn"
    status: int = 200
    text: str | None = None
    wait_ms: int = 1

    def body(self, request):
        if self.status != 200:
            return {"type": "error", "error": {"type": "api_error", "message": json.dumps(request["messages"])}}
        text = json.dumps({"findings": self.findings}) if self.text is None else self.text
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": request["model"],
            "content": [{"type": "text", "text": text}],
            "stop_reason": self.stop_reason,
            "stop_sequence": None,
            "usage": {"input_tokens": 100, "output_tokens": 10},
        }


class LoopbackModel(ThreadingHTTPServer):
    """`respond` takes the passage that was sent, and returns a Reply."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.requests = []
        self.respond = lambda passage: Reply()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def answers(self, *findings, **options):
        self.respond = lambda passage: Reply(list(findings), **options)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        reply = self.server.respond(json.loads(request["messages"][0]["content"]))
        body = json.dumps(reply.body(request)).encode()
        self.send_response(reply.status if self.path.startswith("/v1/messages") else 404)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(body),
            "retry-after-ms": reply.wait_ms,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
