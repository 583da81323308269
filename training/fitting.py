"""Fits the adapters and the heads to the examples."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from extraction.extractors.local.learned.heads import Ask, Heads
from training.examples import UNKNOWN, Example
from training.network import Network

BATCH, WARM_UP = 6, 0.1
FEWEST_TOKENS = 500
# Each takes its share of a batch on one core, which is faster than sharing every product among the cores.
THREADS = 2
# Most of a real meeting and much of a handbook states nothing. Each epoch draws this share of such windows anew.
EMPTY_SHARE = {"meeting": 0.08, "page": 0.6, "passage": 1.0, "written": 1.0}


def fit(network: Network, examples: list[Example], epochs: int, rates: tuple[float, float]) -> None:
    """After warming up, the learning rate falls evenly from the first of `rates` to the second."""
    draw = random.Random(epochs)
    plan = [_batches(examples, draw) for _ in range(epochs)]
    steps = sum(map(len, plan))
    parameters = [*network.adapters.values(), *network.heads.values()]
    optimizer = torch.optim.AdamW(parameters, 1, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: float(np.interp(step + 1, (0, WARM_UP * steps, steps), (0, *rates)))
    )
    lower: dict[int, Tensor] = {}

    def learn_from(some: list[Example]) -> tuple[float, tuple[Tensor, ...]]:
        for example in some:
            if id(example) not in lower:
                lower[id(example)] = network.lower(example.window.ids)
        vectors = network.upper([lower[id(example)] for example in some])
        losses = [_loss(each, Heads(network.heads, each.window, own)) for each, own in zip(some, vectors, strict=True)]
        loss = torch.stack(losses).sum() / BATCH
        return loss.item(), torch.autograd.grad(loss, parameters, materialize_grads=True)

    torch.set_num_threads(1)
    network.train()
    with ThreadPoolExecutor(THREADS, initializer=torch.set_num_threads, initargs=(1,)) as pool:
        for epoch, batches in enumerate(plan, 1):
            began, total = time.monotonic(), 0.0
            for step, batch in enumerate(batches, 1):
                shares = filter(None, (batch[at::THREADS] for at in range(THREADS)))
                losses, gradients = zip(*pool.map(learn_from, shares), strict=True)
                for parameter, *parts in zip(parameters, *gradients, strict=True):
                    parameter.grad = sum(parts[1:], parts[0]).contiguous()
                torch.nn.utils.clip_grad_norm_(parameters, 10)
                optimizer.step()
                schedule.step()
                total += sum(losses)
                if step % 50 == 0 or step == len(batches):
                    seconds = time.monotonic() - began
                    print(f"Epoch {epoch}, step {step} of {len(batches)}: loss {total / step:.2f}, {seconds:.0f} s")


def _batches(examples: list[Example], draw: random.Random) -> list[list[Example]]:
    """Of windows that are about equally long, since the shorter ones are padded."""
    drawn = [each for each in examples if not each.is_empty or draw.random() < EMPTY_SHARE[each.labelled.kind]]
    drawn.sort(key=lambda each: len(each.window.ids) + 12 * draw.random())
    batches: list[list[Example]] = [[]]
    for example in drawn:
        # A batch of very short texts takes more of them.
        if len(batches[-1]) >= BATCH and len(batches[-1]) * len(example.window.ids) >= FEWEST_TOKENS:
            batches.append([])
        batches[-1].append(example)
    draw.shuffle(batches)
    return batches


def _loss(example: Example, heads: Heads) -> Tensor:
    loss = _yes_or_no(heads.starts(), example.starts)
    for ask, answers in example.pointers.items():
        at, roles = np.array(list(answers)).T
        scores = heads.point(ask, at, roles)
        if ask == Ask.END:
            scores = scores.masked_fill(torch.from_numpy(~heads.may_end(at)), -1e4)
        right = torch.zeros(scores.shape, dtype=torch.bool)
        for row, words in enumerate(answers.values()):
            right[row, list(words)] = True
        # Any of the right words will do.
        misses = scores.logsumexp(1) - scores.masked_fill(~right, -1e4).logsumexp(1)
        loss = loss + misses.sum() * (0.7 if ask == Ask.PARTNER else 0.4)
    if example.flags:
        loss = loss + 0.4 * _yes_or_no(heads.flags(*np.array(list(example.flags)).T), list(example.flags.values()))
    if example.types:
        scores = heads.types(*np.array(list(example.types)).T)
        loss = loss + 0.2 * functional.cross_entropy(
            scores, torch.tensor(list(example.types.values())), reduction="sum"
        )
    if example.outcomes:
        scores = torch.stack([heads.outcomes(line) for line in example.outcomes])
        loss = loss + _yes_or_no(scores, list(example.outcomes.values()))
    return loss


def _yes_or_no(scores: Tensor, answers: np.ndarray | list[list[float]]) -> Tensor:
    wanted = torch.as_tensor(answers)
    known = (wanted != UNKNOWN).float()
    return functional.binary_cross_entropy_with_logits(scores, wanted * known, known, reduction="sum")
