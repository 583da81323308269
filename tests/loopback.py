"""A server on the loopback interface that speaks the Messages API and Chat Completions, for the real SDKs to call."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MESSAGES, COMPLETIONS = "/v1/messages", "/v1/chat/completions"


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


_FINISHES = {"end_turn": "stop", "max_tokens": "length", "refusal": "content_filter", "pause_turn": "tool_calls"}


@dataclass
class Reply:
    findings: list = field(default_factory=list)
    stop_reason: str = "end_turn"
    status: int = 200
    text: str | None = None
    wait_ms: int = 1
    leads: list = field(default_factory=list)
    # In place of the usual error, or of the whole body.
    error: dict | None = None
    raw: str | None = None
    # For Chat Completions: how many tokens it says that it read.
    read: int | None = None

    def body(self, request, path):
        if self.raw is not None:
            return self.raw
        if self.status != 200 or self.error:
            # A server's message may quote the request.
            error = self.error or {"type": "api_error", "message": json.dumps(request["messages"][-1])}
            return json.dumps({"type": "error", "error": error})
        text = json.dumps({"findings": self.findings, "leads": self.leads}) if self.text is None else self.text
        return json.dumps(self._message(request, text) if path == MESSAGES else self._completion(request, text))

    def _message(self, request, text):
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": request["model"],
            "content": [{"type": "thinking", "thinking": "{}", "signature": "s"}, {"type": "text", "text": text}],
            "stop_reason": self.stop_reason,
            "stop_sequence": None,
            "usage": {"input_tokens": 100, "output_tokens": 10},
        }

    def _completion(self, request, text):
        message = {"role": "assistant", "content": text}
        whole = len(json.dumps(request["messages"])) // 3 // 1024 * 1024 + 1500
        return {
            "id": "1",
            "object": "chat.completion",
            "created": 0,
            "model": request["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": _FINISHES[self.stop_reason]}],
            "usage": {"prompt_tokens": whole if self.read is None else self.read, "completion_tokens": 10},
        }


class LoopbackModel(ThreadingHTTPServer):
    """`respond` takes the passage that was sent, and returns a Reply."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.requests, self.keys = [], []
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
        self.server.keys.append(self.headers["x-api-key"] or self.headers["Authorization"].removeprefix("Bearer "))
        reply = self.server.respond(json.loads(request["messages"][-1]["content"]))
        body = reply.body(request, self.path).encode()
        self.send_response(reply.status if self.path in (MESSAGES, COMPLETIONS) else 404)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(body),
            "Location": f"{self.server.url}/elsewhere",
            "retry-after-ms": reply.wait_ms,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
