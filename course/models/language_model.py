"""The language model: a small one on this machine, or any that litellm reaches."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from course._errors import InputError, ModelError
from course._status import notice
from course.models import generation, remote
from course.models.adapters import adapter_digest, adapter_for
from course.models.batching import reply_to
from course.models.cache import cached, key_of
from course.models.generation import Messages, Request
from course.models.hub import DEFAULTS, ON_THE_HUB, fault_in, is_default, is_folder, model_name
from course.models.meter import count_calls
from course.models.runtime import load, run_model
from course.models.tokens import token_limit, tokenizer


def llm(
    prompt: str | Messages,
    *,
    start: str = "",
    max_tokens: int = 200,
    stop: str = "",
    tuned: bool | str = False,
) -> str:
    """The model's reply to a prompt, or to a list of {"role", "content"} messages.

    It always takes the likeliest token, so the same prompt gets the same reply. A local model
    carries on from `start`, as if it had written that itself, and returns what it adds. It is
    stopped after `max_tokens`, and a reply cut short ends in "…". A server can only be asked to
    begin with `start`, and gets no limit. Any reply ends before the first `stop` in it.

    With `tuned`, the default model uses the adapter that taught it to answer from sources and
    cite them. With `tuned="rewriter"`, it uses the one for follow-ups. No other model has either.
    """
    messages, name = _as_messages(prompt), model_name("llm")
    if is_local(name):
        request = Request(messages, start, max_tokens, stop, _adapter(tuned))
        return _after_reasoning(reply_to(name, request))
    reply = _ask_server(name, messages, start and f"Begin your reply with: {start}")
    reply = reply.removeprefix(start.strip()).strip()
    return reply.partition(stop)[0].strip() if stop else reply


def choose(prompt: str | Messages, options: Sequence[str], *, start: str = "") -> dict[str, float]:
    """The chance that the model replies with each option, if it may say nothing else.

    A local model's chances are read from its next token, so each option must begin with a
    different one. A server is asked to name an option: the first that it names gets 1, and if it
    names none, all get the same.
    """
    messages, name = _as_messages(prompt), model_name("llm")
    if isinstance(options, str) or not options or not all(o.strip() for o in options):
        raise InputError(f"The options are a list of words or phrases, not {options!r}.")
    if not is_local(name):
        reply = _ask_server(name, messages, f"Reply with exactly one of: {', '.join(options)}")
        named = {o: re.search(rf"(?i)(?<!\w){re.escape(o.strip())}(?!\w)", reply) for o in options}
        places = {option: match.start() for option, match in named.items() if match}
        first = min(places, key=places.__getitem__, default=None)
        return {option: float(option == first) if first else 1 / len(named) for option in named}

    gap = " " if start[-1:].isalnum() or start.endswith((":", ",", ".", "?")) else ""
    texts = [gap + option.strip() for option in options]
    firsts = [tokenizer(name).encode(text, add_special_tokens=False).ids[0] for text in texts]
    if len(set(firsts)) < len(firsts):
        raise InputError(f"The options {list(options)} must each begin with a different token.")

    def compute(_: list) -> list[list[float]]:
        chances = generation.next_scores(name, messages, start)[1][firsts].softmax(0)
        return [[round(chance, 4) for chance in chances.tolist()]]

    job = ["choose", firsts]
    chances = run_model(name, job, [(messages, start)], compute, label="Choosing", batch=1)[0]
    return dict(zip(options, chances))


def next_tokens(
    prompt: str | Messages, *, start: str = "", k: int = 8, tuned: bool = False
) -> dict[str, float]:
    """The `k` likeliest next tokens and their chances, once the reply has begun with `start`."""
    name, adapter = local_name(), _adapter(tuned)
    if name != model_name("llm"):
        notice(f"Only a local model shows its probabilities, so these are from {name}.")

    def compute(_: list) -> list[dict[str, float]]:
        words, scores = generation.next_scores(name, _as_messages(prompt), start, adapter)
        chances, ids = scores.softmax(0).topk(k)
        return [{words.decode(i): round(p, 4) for i, p in zip(ids.tolist(), chances.tolist())}]

    job = ["next", k, *([adapter_digest(adapter)] if adapter else [])]
    return run_model(name, job, [(prompt, start)], compute, label="Reading", batch=1)[0]


def llm_tokens(text: str) -> list[str]:
    """The tokens that the local model cuts a text into. Other models count much the same."""
    words = tokenizer(local_name())
    return [words.decode([i]) for i in words.encode(text, add_special_tokens=False).ids]


def count_tokens(text: str) -> int:
    """How much of the language model's context window a text takes."""
    return _count(local_name(), text)


@lru_cache(maxsize=2000)  # the same passages are packed into prompt after prompt
def _count(name: str, text: str) -> int:
    return len(tokenizer(name).encode(text, add_special_tokens=False))


def llm_limit() -> int:
    """The local model's context window, in tokens."""
    return token_limit(local_name())


def trainable_llm() -> tuple[Any, Any]:
    """A fresh copy of the default model on the CPU, and its tokeniser, from transformers.

    It is in float32, since bfloat16 would round small steps away.
    """
    name = model_name("llm") if is_default("llm") else DEFAULTS["llm"]
    model = load(name, generation.KIND, "cpu", "float32")
    return model, model.tokenizer


def is_local(name: str) -> bool:
    """`openai/gpt-oss-20b` could be either. It is local if it is here, and no server is set."""
    if name == DEFAULTS["llm"] or name.startswith(ON_THE_HUB) or is_folder(name):
        return True
    return not remote.is_remote(name) or not (remote.destination(name)[1] or fault_in(name))


def _adapter(tuned: bool | str) -> str:
    return adapter_for(tuned) if is_default("llm") else ""


def local_name() -> str:
    """When replies come from a server, the default model stands in for counting tokens."""
    name = model_name("llm")
    return name if is_local(name) else DEFAULTS["llm"]


def _as_messages(prompt: str | Messages) -> Messages:
    if not prompt or not isinstance(prompt, str | list):
        raise InputError(f"A prompt is some text or a list of messages, not {prompt!r}.")
    return [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt


def _ask_server(name: str, messages: Messages, request: str) -> str:
    """`request` is added to the last message."""
    if request:
        *earlier, last = messages
        messages = [*earlier, {**last, "content": f"{last['content']}\n\n{request}"}]
    identity = ["remote", name, remote.destination(name)]
    count_calls("llm", [key_of(identity, messages)])
    reply = cached(
        identity,
        [messages],
        lambda _: [remote.complete(name, messages)],
        label=f"Asking {name}",
        batch=1,
        timed=True,
    )[0]
    if not (answer := _after_reasoning(reply)):
        raise ModelError(f"{name} gave reasoning and no answer; try another COURSE_LLM.")
    return answer


def _after_reasoning(reply: str) -> str:
    """The opening tag is often in the prompt, and the closing one is missing if it was cut off.

    >>> _after_reasoning("Is it yes? Hardly.</think> no"), _after_reasoning("<think>Is it")
    ('no', '')
    """
    _, thought, answer = reply.rpartition("</think>")
    return "" if answer.lstrip().startswith("<think>") else answer.strip() if thought else answer
