"""Running an experiment so that the local language model writes its replies in batches."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

from course._status import progress, working
from course.models import generation
from course.models.adapters import adapter_digest
from course.models.generation import Request
from course.models.hub import is_default, model_name
from course.models.meter import clock, move_clock
from course.models.runtime import or_on_the_cpu, predicting, run_model
from course.models.tokens import tokenizer

Item = TypeVar("Item")
Result = TypeVar("Result")
# In a batch. The tokens take 230 MB, and more would pass 4 GB once the judge is loaded too.
_MOST_REPLIES, _MOST_TOKENS = 24, 4000
# Inside `in_batches`, the requests that have had their turn. Any other has to wait.
_served = ContextVar[list[Request] | None]("served", default=None)


class _Wait(BaseException):  # not an Exception, so that the experiment's own `except` lets it by
    pass


def in_batches(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`[function(item) for item in items]`, but quicker if the function calls `llm`.

    A call that needs a new reply is dropped, and made again once a batch of replies is in the
    cache. So the function may run several times for an item, and should only return things.
    """
    if _served.get() is not None:  # the outer call does the batching
        return [function(item) for item in items]
    waiting, results, served = dict(enumerate(items)), {}, list[Request]()
    token = _served.set(served if is_default("llm") else None)
    try:
        while waiting:
            wanted = []
            for number, item in progress(list(waiting.items())):
                try:
                    results[number] = function(item)
                    del waiting[number]
                except _Wait as wait:
                    wanted += [] if wait.args[0] in wanted else [wait.args[0]]
            for batch in progress(list(_batches(wanted)), "Writing batch"):
                served += batch
                _write(model_name("llm"), batch)
    finally:
        _served.reset(token)
    return [results[number] for number in sorted(results)]


def reply_to(name: str, request: Request, ready: Callable[[], str] | None = None) -> str:
    """A local model's reply: shipped, cached, or else `ready()` or written now."""

    def compute(_: list) -> list[str]:
        if (served := _served.get()) is not None and request not in served:
            raise _Wait(request)
        return [ready() if ready else generation.write(name, request)]

    job = ["reply", request.max_tokens, *([request.start] if request.start else [])]
    job += [{"stop": request.stop}] if request.stop else []
    job += [{"adapter": adapter_digest(request.adapter)}] if request.adapter else []
    return run_model(name, job, [request.messages], compute, label="Writing", batch=1)[0]


def _batches(requests: list[Request]) -> Iterator[list[Request]]:
    def size(request: Request) -> int:
        text = " ".join([request.start, *(message["content"] for message in request.messages)])
        return len(tokenizer(model_name("llm")).encode(text)) + request.max_tokens

    batch: list[Request] = []
    for request in sorted(requests, key=lambda r: (r.adapter, size(r))):  # like lengths pad least
        rows = len(batch) + 1
        full = rows > _MOST_REPLIES or rows * size(request) > _MOST_TOKENS
        if batch and (full or request.adapter != batch[0].adapter):
            yield batch
            batch = []
        batch.append(request)
    if batch:
        yield batch


def _write(name: str, batch: list[Request]) -> None:
    if len(batch) == 1:  # alone, a reply is quicker the usual way
        return
    started = clock()
    with working("Writing"), predicting():
        replies = or_on_the_cpu(lambda: generation.write_all(name, batch))
    share = (clock() - started) / len(batch)
    for request, reply in zip(batch, replies):

        def ready(reply: str = reply) -> str:
            move_clock(share)  # so that the cache notes what the reply really took
            return reply

        reply_to(name, request, ready)
