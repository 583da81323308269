"""One invented file in each layout, and the format and segments that it must give: locator, lines, speaker, text."""

import json

from tests.extraction.readers import files

A, B = "Ada Okoro", "Bram Veldt"
SAID = "Billing sends the invoices."


def _json(value):
    return json.dumps(value, indent=1)


TEXTS = {
    "zoom vtt": (
        f"WEBVTT\n\n1\n00:00:01.000 --> 00:00:03.000\n{A} (she/her): Billing sends\n\n"
        f"2\n00:00:03.000 --> 00:00:05.500\n{A} (she/her): the invoices.\n",
        "vtt",
        [("00:00:01-00:00:05", (5, 9), f"{A} (she/her)", SAID)],
    ),
    "teams vtt": (
        f"WEBVTT\n\nab-1/15-0\n00:01.000 --> 00:02.000\n<v {A}>Billing sends</v>\n\n"
        f"ab-1/16-0\n00:02.000 --> 00:03.000\n<v {B}>Mhm.</v>\n\nab-1/15-1\n00:03.000 --> 00:04.000\n<v "
        f"{A}>the invoices.</v>\n",
        "vtt",
        [("00:00:01-00:00:04", (5, 13), A, SAID), ("00:00:02-00:00:03", (9, 9), B, "Mhm.")],
    ),
    "vtt with notes, tags and an empty cue": (
        "WEBVTT\nKind: captions\n\nNOTE not said\n\n0:01.000 --> 0:02.000\n\n0:02.000 --> "
        "0:03.000\n<i>R&amp;D</i> agrees.\n",
        "vtt",
        [("00:00:02-00:00:03", (9, 9), "", "R&D agrees.")],
    ),
    "pasted from teams": (
        f"Search\nAO\n\n{A}\n0 minutes 4 seconds0:04\n{A} 0 minutes 4 seconds\nOK\n{A} 1 minute\n{SAID}\nBV\n\n{B}\n"
        f"1 hour 2 minutes 3 seconds1:02:03\n{B} 1 hour 2 minutes 3 seconds\nIt takes 5 minutes\n{B} stopped transcription\n",
        "teams",
        [("00:00:04", (7, 7), A, "OK"), ("00:01:00", (9, 9), A, SAID), ("01:02:03", (15, 15), B, "It takes 5 minutes")],
    ),
    "gong's text": (
        f"Recorded on Mar 9, 2026 via Zoom\n\nParticipants\n\n{A}, Buyer\n\nTranscript\n\n0:03 | Ada\n{SAID}\n\n"
        "1:02:03 | Bram\nYes.\n",
        "transcript",
        [
            ("L1", (1, 1), "", "Recorded on Mar 9, 2026 via Zoom"),
            ("L3", (3, 3), "", "Participants"),
            ("L5", (5, 5), "", f"{A}, Buyer"),
            ("L7", (7, 7), "", "Transcript"),
            ("00:00:03", (10, 10), A, SAID),
            ("01:02:03", (13, 13), "Bram", "Yes."),
        ],
    ),
    "granola": (
        f"Meeting Title: Kilns\n\nTranscript:\nMe: {SAID}\nThem: Yes.\n",
        "transcript",
        [
            ("L1", (1, 1), "", "Meeting Title: Kilns"),
            ("L3", (3, 3), "", "Transcript:"),
            ("L4", (4, 4), "Me", SAID),
            ("L5", (5, 5), "Them", "Yes."),
        ],
    ),
    "whisperx's text": (
        f"[SPEAKER_00]: {SAID}\n[SPEAKER_01]: Yes.\n",
        "transcript",
        [("L1", (1, 1), "SPEAKER_00", SAID), ("L2", (2, 2), "SPEAKER_01", "Yes.")],
    ),
    "discord's text": (
        f"{'=' * 62}\nGuild: Kilns\n{'=' * 62}\n\n[14-Mar-26 09:00 AM] ada#0042 (pinned)\n{SAID}\n\n{{Reactions}}\nx\n\n"
        "[14-Mar-26 09:01 AM] bram\nPinned a message.\n\n[14-Mar-26 09:02 AM] bram\n\n\n{Forwarded Message}\nYes.\n"
        f"Originally sent: today\n\n{'=' * 62}\nExported 3 message(s)\n{'=' * 62}\n",
        "discord",
        [("L5-L6", (5, 6), "ada", SAID), ("L18", (18, 18), "", "Yes.")],
    ),
    "discord's json": (
        _json(
            {
                "messages": [
                    {"id": "7", "type": "Reply", "content": SAID, "author": {"name": "aok", "nickname": A}},
                    {"id": "8", "type": "GuildMemberJoin", "content": "Joined the server.", "author": {"name": "bv"}},
                ]
            }
        ),
        "discord",
        [("msg 7", None, A, SAID)],
    ),
    "google chat": (
        _json({"messages": [{"creator": {"name": B}, "attached_files": []}, {"creator": {"name": A}, "text": SAID}]}),
        "google-chat",
        [("msg 2", None, A, SAID)],
    ),
    "a forward in slack": (
        _json(
            [
                {
                    "type": "message",
                    "ts": "1.0",
                    "attachments": [
                        {"is_share": True, "author_name": B, "text": SAID},
                        {"from_url": "https://example.com", "text": "A preview"},
                    ],
                }
            ]
        ),
        "slack",
        [("1.0", None, B, SAID)],
    ),
    "confluence's word export": (
        "Subject: Exported\nMIME-Version: 1.0\nContent-Type: multipart/related;\n boundary=b\n\n--b\nContent-Type: text/html\n"
        "Content-Transfer-Encoding: quoted-printable\n\n<p class=3D'a'>Billing sends the inv= \noices.</p>\n--b--\n",
        "mhtml",
        [("¶ 1", None, "", SAID)],
    ),
    "srt": (f"1\n00:00:01,000 --> 00:00:02,000\n{A}: {SAID}\n", "srt", [("00:00:01-00:00:02", (3, 3), A, SAID)]),
    "otter": (
        f"{A}  0:03\n{SAID}\n\nSpeaker 2  1:02:03\nYes.\n\nTranscribed by https://otter.ai\n",
        "transcript",
        [("00:00:03", (2, 2), A, SAID), ("01:02:03", (5, 5), "Speaker 2", "Yes.")],
    ),
    "meet": (
        f"00:01:12\n \n{A}: {SAID}\n{B}: Yes.\n \nTranscription ended after 00:02:03\n",
        "transcript",
        [("00:01:12", (3, 3), A, SAID), ("00:01:12", (4, 4), B, "Yes.")],
    ),
    "zoom captions": (f"[{A}] 17:03:12\n{SAID}\n", "transcript", [("17:03:12", (2, 2), A, SAID)]),
    "zoom chat": (
        f'00:03:48\t{A}:\tWho bills?\n00:04:00\t{B}:\tHat auf "Who bills?" mit 👍 reagiert\n'
        f'00:04:10\t{B}:\tReplying to "Who bil..."\n\n{SAID}\n',
        "zoom-chat",
        [("00:03:48", (1, 1), A, "Who bills?"), ("00:04:10", (3, 5), B, SAID)],
    ),
    "saved zoom chat": (f"10:02:11 From {A} to Everyone:\n\t{SAID}\n", "zoom-chat", [("10:02:11", (1, 2), A, SAID)]),
    "whatsapp on android": (
        f"3/14/26, 9:05\u202fAM - {A} added {B}\n3/14/26, 2:10\u202fPM - +44 7700 900123: Billing sends\nthe "
        "invoices.\n"
        f"3/14/26, 2:11\u202fPM - {A}: <Media omitted>\n",
        "whatsapp",
        [("L2-L3", (2, 3), "+44 7700 900123", SAID)],
    ),
    "whatsapp on ios": (
        f"\u200e[14.03.26, 11:45:03 p.\u00a0m.] ~\u202f{A}: {SAID}\n",
        "whatsapp",
        [("L1", (1, 1), A, SAID)],
    ),
    "telegram": (
        _json(
            {
                "messages": [
                    {"id": 1, "type": "service", "actor": A, "text": ""},
                    {"id": 42, "from": None, "text": ["Billing ", {"type": "bold", "text": "sends"}, " the invoices."]},
                ]
            }
        ),
        "telegram",
        [("msg 42", None, "", SAID)],
    ),
    "telegram account": (
        _json({"chats": {"list": [{"messages": []}, {"messages": [{"id": 7, "from": A, "text": SAID}]}]}}),
        "telegram",
        [("chat 2, msg 7", None, A, SAID)],
    ),
    "fireflies": (
        _json(
            {
                "data": {
                    "transcript": {
                        "summary": {"overview": "Made up."},
                        "sentences": [{"text": SAID, "start_time": "61.5", "end_time": 63, "speaker_name": A}],
                    }
                }
            }
        ),
        "fireflies",
        [("00:01:01-00:01:03", None, A, SAID)],
    ),
    "gong": (
        _json(
            {
                "callTranscripts": [
                    {
                        "transcript": [
                            {
                                "speakerId": 12345678901234567891,
                                "sentences": [{"start": 61000, "end": 63000, "text": SAID}],
                            }
                        ]
                    }
                ]
            }
        ),
        "gong",
        [("00:01:01-00:01:03", None, "Speaker 12345678901234567891", SAID)],
    ),
    "whisper": (
        _json({"segments": [{"start": 1, "end": 2.5, "text": f" {SAID}"}]}),
        "whisper",
        [("00:00:01-00:00:02", None, "", SAID)],
    ),
    "e-mail": (
        f"From: {A} <ada@example.com>\nSubject: =?UTF-8?Q?Caf=C3=A9?=\n\n{SAID}\n\nOn Monday, {B} wrote:\n> "
        "Who does?\n\n-- \nAda\n",
        "eml",
        [("subject", None, "", "Café"), ("L4", (4, 4), A, SAID)],
    ),
    "html e-mail": (
        f"From: {A} <ada@example.com>\nMIME-Version: 1.0\nContent-Type: text/html\nContent-Transfer-Encoding: "
        "quoted-printable\n\n"
        "<p>Billing sends the in=\nvoices.</p>\n",
        "eml",
        [("¶ 1", None, A, SAID)],
    ),
    "html": (
        "<!doctype html>\n<style>p {}\n</style><h1>Billing</h1>\n<p>Billing <b>sends</b>\nthe "
        "invoices.</p>\n<!-- a note -->\n<ul><li>One</ul>",
        "html",
        [
            ("L3", (3, 3), "", "Billing"),
            ("L4-L5", (4, 5), "", SAID),
            ("L6", (6, 6), "", "<!-- a note -->"),
            ("L7", (7, 7), "", "One"),
        ],
    ),
    "markdown": (
        "---\ntitle: B\n---\n# Billing\n\nBilling **sends**\nthe [invoices](x).\n\n| a | b |\n|---|---|\n| 1 | 2 |\n",
        "markdown",
        [
            ("L2", (2, 2), "", "title: B"),
            ("L4", (4, 4), "", "Billing"),
            ("L6-L7", (6, 7), "", SAID),
            ("L9", (9, 9), "", "a | b"),
            ("L11", (11, 11), "", "1 | 2"),
        ],
    ),
    "csv": (
        'Deal,Stage\n"Dépôt, phase 2","Closed\nwon"\n\nFleet,Open\n',
        "csv",
        [
            ("row 1", (1, 1), "", "Deal | Stage"),
            ("row 2", (2, 3), "", "Dépôt, phase 2 | Closed\nwon"),
            ("row 4", (5, 5), "", "Fleet | Open"),
        ],
    ),
    "json": (
        _json(
            {
                "total": 1,
                "deals": [{"id": 12345678901234567891, "stage": {"name": "Won"}, "tags": ["a", "b"], "lost": None}],
            }
        ),
        "json",
        [
            ("header", None, "", "id | stage.name | tags | lost"),
            ("row 1", None, "", "12345678901234567891 | Won | a; b | "),
        ],
    ),
    "json lines": (
        '{"a": 1.50}\n\n{"b": true}\n',
        "jsonl",
        [("header", None, "", "a | b"), ("row 1", (1, 1), "", "1.50 | "), ("row 2", (3, 3), "", " | true")],
    ),
}
_SLACK = [
    {"type": "message", "subtype": "channel_join", "user": "U1", "text": "<@U1> has joined", "ts": "1773478000.000100"},
    {"type": "message", "user": "U1", "text": "Who bills?", "ts": "1773478100.000200"},
    {"type": "message", "ts": "1773478150.000000", "files": [{"url_private": "https://example.com/?t=secret"}]},
    {"type": "message", "user": "U1", "text": "See <https://example.com|the wiki>", "ts": "1773478160.000000"},
    {
        "type": "message",
        "user": "U9",
        "text": "<@U1> R&amp;D",
        "ts": "1773478200.000300",
        "thread_ts": "1773478100.000200",
    },
]
BINARIES = {
    "slack": (
        files.zipped(
            {"users.json": _json([{"id": "U1", "name": "aok", "real_name": A}]), "ops/2026-03-14.json": _json(_SLACK)}
        ),
        "slack",
        [
            ("#ops 1773478100.000200", None, A, "Who bills?"),
            ("#ops 1773478200.000300", None, "U9", f"{A} R&D"),
            ("#ops 1773478160.000000", None, A, "See the wiki"),
        ],
    ),
    "whatsapp zip": (
        files.zipped({"_chat.txt": TEXTS["whatsapp on ios"][0], "a.jpg": b"\xff\xd8\xff"}),
        *TEXTS["whatsapp on ios"][1:],
    ),
    "teams docx": (files.word(f"0:0:2.90 --> 0:0:4.480\n{A}\n{SAID}"), "docx", [("00:00:02-00:00:04", None, A, SAID)]),
    "newer teams docx": (
        files.word(f"{A}   0:03\n{SAID}", f"{B}   0:09\nYes."),
        "docx",
        [("00:00:03", None, A, SAID), ("00:00:09", None, B, "Yes.")],
    ),
    "docx": (
        files.word(("Billing", "Heading 1"), SAID, header="CONFIDENTIAL", table=[["a", "b"], ["1", "2"]]),
        "docx",
        [
            ("header or footer", None, "", "CONFIDENTIAL"),
            ("¶ 1", None, "", "Billing"),
            ("¶ 2", None, "", SAID),
            ("¶ 3, row 1", None, "", "a | b"),
            ("¶ 3, row 2", None, "", "1 | 2"),
        ],
    ),
    "pdf": (
        files.pdf(["Handbook 1", "Billing sends the in-", "voices."], ["Handbook 2", "Legal signs them."]),
        "pdf",
        [("p. 1", None, "", "Handbook 1"), ("p. 1", None, "", SAID), ("p. 2", None, "", "Legal signs them.")],
    ),
    "xlsx": (
        files.xlsx(
            {"Deals": {"B1": "Pipeline", "B3": "Id", "C3": "Closed", "B4": 4155550134, "C4": (46095,)}, "Empty": {}}
        ),
        "xlsx",
        [
            ("Deals", None, "", "Deals"),
            ("Deals!B1:C1", None, "", "Pipeline"),
            ("Deals!B3:C3", None, "", "Id | Closed"),
            ("Deals!B4:C4", None, "", "4155550134 | 2026-03-14"),
        ],
    ),
    "ods": (
        files.ods([["Deal", "Stage"], ["Fleet", "Open"]]),
        "ods",
        [
            ("Deals", None, "", "Deals"),
            ("Deals!A1:B1", None, "", "Deal | Stage"),
            ("Deals!A2:B2", None, "", "Fleet | Open"),
        ],
    ),
    "google chat's takeout": (
        files.zipped(
            {
                "Takeout/archive_browser.html": "<p>Your data</p>",
                "Takeout/Google Chat/Groups/DM x1/messages.json": TEXTS["google chat"][0],
                "Takeout/Google Chat/Groups/Space y2/messages.json": TEXTS["google chat"][0],
            }
        ),
        "google-chat",
        [("chat 1, msg 2", None, A, SAID), ("chat 2, msg 2", None, A, SAID)],
    ),
    "sqlite": (
        files.sqlite('CREATE TABLE "my ""deals" (id, scan); INSERT INTO "my ""deals" VALUES (7, x\'00\');'),
        "sqlite",
        [
            ('my "deals', None, "", 'my "deals'),
            ('my "deals header', None, "", "id | scan"),
            ('my "deals row 1', None, "", "7 | "),
        ],
    ),
}
