"""Fits the name model's adapters and tags."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from extraction.nlp import names
from extraction.nlp.checkpoints import DistilBert
from extraction.nlp.encoder import Tokenizer
from extraction.nlp.names import IN_ADDRESS, IN_FIRM, IN_NAME, IN_PHONE, OPENS_FIRM, OPENS_NAME, Window
from training.network import Network
from training.personal import passages
from training.personal.fillers import Fillers
from training.personal.passages import Passage

LAYERS, RANK, EPOCHS, RATE = 6, 16, 4, 4e-4
BATCH_TOKENS, THREADS = 1024, 2
# Beside the model's own tags: certainly no name, not personal, and not to be learned from.
PLAIN, OTHER, UNKNOWN = 0, -1, -2
# The publisher's tags for firms, places and other names stay, and any of them is right for a word that is not personal.
_NOT_PERSONAL = [0, 3, 4, 5, 6, 7, 8]
_Example = tuple[Window, list[int]]


def fit(files: dict[str, Path], out: Path = names.WEIGHTS) -> None:
    torch.manual_seed(0)
    checkpoint = DistilBert(names.DISTILBERT.folder())
    network, tokenizer = Network(checkpoint, _tags(checkpoint), LAYERS, 0, RANK), Tokenizer(checkpoint.folder)
    real, fillers = passages.real(files), Fillers(0)
    batches = [batch for _ in range(EPOCHS) for batch in _batches(passages.epoch(real, fillers), tokenizer, fillers)]
    parameters = [*network.adapters.values(), *network.heads.values()]
    optimizer = torch.optim.AdamW(parameters, 1, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: float(np.interp(step + 1, (0, 0.05 * len(batches), len(batches)), (0, RATE, 0)))
    )

    def learn_from(some: list[_Example]) -> tuple[float, tuple[Tensor, ...]]:
        loss = _loss(network, some) / 100
        return loss.item(), torch.autograd.grad(loss, parameters)

    torch.set_num_threads(1)
    network.train()
    began, total = time.monotonic(), 0.0
    with ThreadPoolExecutor(THREADS, initializer=torch.set_num_threads, initargs=(1,)) as pool:
        for step, batch in enumerate(batches, 1):
            shares = filter(None, (batch[at::THREADS] for at in range(THREADS)))
            losses, gradients = zip(*pool.map(learn_from, shares), strict=True)
            for parameter, *parts in zip(parameters, *gradients, strict=True):
                parameter.grad = sum(parts[1:], parts[0]).contiguous()
            torch.nn.utils.clip_grad_norm_(parameters, 1)
            optimizer.step()
            schedule.step()
            total += sum(losses)
            if step % 100 == 0:
                print(f"Step {step} of {len(batches)}: loss {total:.2f}, {time.monotonic() - began:.0f} s", flush=True)
                total = 0
    network.measure([batch[0][0].ids for batch in batches[:200]])
    np.savez_compressed(out, **network.weights())


def _tags(checkpoint: DistilBert) -> dict[str, Tensor]:
    """An address starts out as the inside of a place's name, and a phone number as an unlikely plain word."""
    weight, bias = (torch.from_numpy(checkpoint.stored(f"classifier.{part}")) for part in ("weight", "bias"))
    weight, bias = torch.cat([weight, weight[[6, 0]]]), torch.cat([bias, bias[[6, 0]] - torch.tensor([1, 4])])
    return {"tags.w": weight.T.contiguous(), "tags.b": bias}


def _batches(drawn: list[Passage], tokenizer: Tokenizer, fillers: Fillers) -> list[list[_Example]]:
    """Of windows that are about equally long, since the shorter ones are padded."""
    examples = [
        (window, [_tag(passage, *span) for span in window.spans])
        for passage in drawn
        for window in names.windows_of(passage.text, tokenizer.pieces)
    ]
    examples.sort(key=lambda example: (-(-len(example[0].ids) // 16), fillers.draw.random()))
    batches: list[list[_Example]] = [[]]
    for example in examples:
        if len(batches[-1]) * max(16, len(example[0].ids)) >= BATCH_TOKENS and not len(batches[-1]) % THREADS:
            batches.append([])
        batches[-1].append(example)
    fillers.draw.shuffle(batches)
    return batches


def _tag(passage: Passage, start: int, end: int) -> int:
    for first, last, kind in passage.spans:
        if first <= start and end <= last:
            name = OPENS_NAME if start == first else IN_NAME
            others = {passages.ADDRESS: IN_ADDRESS, passages.FIRM: IN_FIRM, passages.PHONE: IN_PHONE}
            return name if kind == passages.PERSON else others.get(kind, UNKNOWN)
        if first < end and start < last:
            return UNKNOWN
    is_plain = not passage.text[start].isupper() and not passage.text.islower()
    return PLAIN if is_plain else OTHER


def _loss(network: Network, examples: list[_Example]) -> Tensor:
    vectors = network.upper([network.lower(window.ids) for window, _ in examples])
    words = torch.cat([own[window.starts] for (window, _), own in zip(examples, vectors, strict=True)])
    chances = (words @ network.heads["tags.w"] + network.heads["tags.b"]).log_softmax(1)
    wanted = torch.tensor([tag for _, tags in examples for tag in tags])
    own = chances.gather(1, wanted.clamp(min=0)[:, None])[:, 0]
    right = torch.where(wanted == OTHER, chances[:, _NOT_PERSONAL].logsumexp(1), own)
    right = torch.where(wanted == IN_FIRM, chances[:, [OPENS_FIRM, IN_FIRM]].logsumexp(1), right)
    return -right[wanted != UNKNOWN].sum()
