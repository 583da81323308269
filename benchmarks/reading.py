"""Times reading and redaction at two sizes, each in a process of its own: python benchmarks/reading.py"""

import json
import multiprocessing
import resource
import time
from collections.abc import Callable

from faker import Faker

from extraction.privacy.redaction import redact
from extraction.readers import read

STAGES = ["Enquiry", "Quote sent", "Closed won", "Closed lost"]


def table(size: int, fake: Faker) -> str:
    rows = (f"{n},Deal {n},{STAGES[n % 4]},{n % 977}00,{fake.name()},c{n}@example.com" for n in range(size))
    return "\n".join(["Record ID,Deal Name,Stage,Amount,Contact,Email", *rows])


def call(size: int, fake: Faker) -> str:
    names = [fake.name() for _ in range(8)]
    clocks = (f"{n // 3600:02}:{n // 60 % 60:02}:{n % 60:02}" for n in range(size))
    return "\n".join(
        ["WEBVTT\n", *(f"{at}.000 --> {at}.900\n{names[n % 8]}: {fake.sentence(14)}\n" for n, at in enumerate(clocks))]
    )


def chat(size: int, fake: Faker) -> str:
    return json.dumps(
        {"messages": [{"id": n, "from": f"User {n % 50}", "text": fake.sentence(10)} for n in range(size)]}
    )


def measure(make: Callable[[int, Faker], str], size: int) -> None:
    Faker.seed(1)
    data = make(size, Faker()).encode()
    redact(read(b"Warm up, Maria, on 4111 1111 1111 1111."))
    start = time.perf_counter()
    document = read(data)
    middle = time.perf_counter()
    redact(document)
    seconds, peak = time.perf_counter() - middle, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(f"{make.__name__} {size:>9,}: read {middle - start:5.1f} s, redact {seconds:6.1f} s, peak {peak:,} MB")


if __name__ == "__main__":
    for make, size in [(table, 10_000), (table, 100_000), (call, 1000), (call, 10_000), (chat, 1000), (chat, 10_000)]:
        process = multiprocessing.Process(target=measure, args=(make, size))
        process.start()
        process.join()
