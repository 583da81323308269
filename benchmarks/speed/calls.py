"""A long call, from upload to queue on a warm worker, against a bare spaCy parse of the same text."""

import random
import statistics
from pathlib import Path

from benchmarks.speed.timing import peak_below, seconds, with_module
from extraction.nlp.language import english
from extraction.readers import read
from tests.installation import Installation, Member, until

CHOSEN: Path | None = None
_TALK = Path(__file__).parents[2] / "training" / "written"
_SPEAKERS = ["Ottoline Farquhar", "Bastian Nwosu", "Perpetua Oyelaran", "Casimir Holloway"]


def invented(words: int, seed: int) -> list[tuple[str, str]]:
    """Turns of speech. About half of them state a fact, which is far more than in a real call."""
    written = [line for path in sorted(_TALK.glob("*.txt")) for line in path.read_text("utf-8").splitlines()]
    lines = [line.partition(": ")[2] for line in written if ": " in line[:30] and line[0].isalpha()]
    pick, turns = random.Random(seed), []
    while words > 0:
        turns.append((pick.choice(_SPEAKERS), " ".join(pick.sample(lines, 2))))
        words -= len(turns[-1][1].split())
    return turns


def as_vtt(turns: list[tuple[str, str]]) -> str:
    clocks = (f"{n // 360:02}:{n // 6 % 60:02}:{n % 6}" for n in range(len(turns)))
    return "WEBVTT\n\n" + "\n".join(
        f"{at}0.000 --> {at}9.000\n{who}: {text}\n" for at, (who, text) in zip(clocks, turns, strict=True)
    )


def measure(folder: Path) -> None:
    with Installation(folder) as site:
        with_module(site)
        site.env["FACTDESK_WORKERS"] = "1"
        site.up()
        ada = Member(site, "ada", "bench")

        def to_queue(turns: list[tuple[str, str]]) -> None:
            run = ada.upload(as_vtt(turns))
            until(lambda: ada.is_done(run), 3600, 0.1)

        def parse(turns: list[tuple[str, str]]) -> None:
            list(english().pipe(text for _, text in turns))

        to_queue(_call(0)), parse(_call(0)[:50])
        pairs = [(seconds(to_queue, _call(seed)), seconds(parse, _call(seed))) for seed in (1, 2, 3)]
        ours, bare = (statistics.median(each) for each in zip(*pairs, strict=True))
        words = sum(len(text.split()) for _, text in _call(1))
        print(f"  {words:,} words: {ours:.1f} s; bare spaCy {bare:.1f} s; {ours / bare:.2f} times")
        longer = seconds(to_queue, [turn for seed in range(4, 14) for turn in _call(seed)])
        print(
            f"  ten times as long: {longer:.1f} s; {longer / ours:.1f} times; worker {peak_below(site.server.pid)} MB"
        )


def _call(seed: int) -> list[tuple[str, str]]:
    if CHOSEN is None:
        return invented(13_000, seed)
    # A word of its own in each copy, since a passage that is repeated is analysed only once.
    opener = ["So", "Well", "Right", "Okay", "Yes", "Now", "And", "But", "Oh", "Look", "See", "Then", "Um", "Yeah"][
        seed
    ]
    return [(each.speaker or _SPEAKERS[0], f"{opener}, {each.text}") for each in read(CHOSEN.read_bytes()).segments]
