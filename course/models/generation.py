"""A local language model at work: messages in, a reply or the chances of its next token out."""

from dataclasses import dataclass
from typing import Any

from course._errors import InputError, ModelError
from course._status import listener
from course.models.adapters import use_adapter
from course.models.hub import is_default
from course.models.kv_cache import forget, read, write_together
from course.models.prompt_lookup import growing_reply
from course.models.runtime import loaded
from course.models.tokens import token_limit

KIND = "AutoModelForCausalLM"
Messages = list[dict[str, str]]


@dataclass(frozen=True)
class Request:
    messages: Messages
    start: str
    max_tokens: int
    stop: str
    adapter: str = ""


def write(name: str, request: Request) -> str:
    words, model, inputs = _prepare(name, request.messages, request.start, request.adapter)
    prompt, tell = inputs["input_ids"][0].tolist(), listener().words

    def has_ended(reply: list[int]) -> bool:
        if tell:
            text = words.decode(reply, skip_special_tokens=True)
            tell(request.start + text.rstrip("\ufffd"))  # a token may end in half a character
        return _is_done(words, reply, request)

    if is_default("llm"):
        return _finished(words, next(filter(has_ended, growing_reply(model, prompt))), request)

    def stop(tokens: Any, *_: Any, **__: Any) -> Any:
        return tokens.new_tensor([has_ended(tokens[0, len(prompt) :].tolist())]).bool()

    output = model.generate(
        **inputs, max_new_tokens=request.max_tokens, do_sample=False, stopping_criteria=[stop]
    )
    return _finished(words, output[0, len(prompt) :].tolist(), request)


def write_all(name: str, requests: list[Request]) -> list[str]:
    """What `write` gives for each request, in less time. For the default model only, and
    for requests that all have the same adapter, or none."""
    model = loaded(name, KIND)
    words = model.tokenizer
    inputs = [_prepare(name, r.messages, r.start, r.adapter)[2] for r in requests]
    prompts = [each["input_ids"][0].tolist() for each in inputs]
    replies = write_together(model, prompts, lambda n, reply: _is_done(words, reply, requests[n]))
    return [_finished(words, reply, request) for reply, request in zip(replies, requests)]


def next_scores(name: str, messages: Messages, start: str, adapter: str = "") -> tuple[Any, Any]:
    """The tokeniser, and the model's score for each token that could come next."""
    words, model, inputs = _prepare(name, messages, start, adapter)
    if is_default("llm"):
        return words, read(model, inputs["input_ids"][0].tolist())[1].float()
    return words, model(**inputs, logits_to_keep=1).logits[0, -1].float()


def _text(words: Any, reply: list[int]) -> str:
    return words.decode(reply, skip_special_tokens=True).lstrip()


def _is_done(words: Any, reply: list[int], request: Request) -> bool:
    stopped = bool(request.stop) and request.stop in _text(words, reply)
    return stopped or words.eos_token_id in reply[-1:] or len(reply) >= request.max_tokens


def _finished(words: Any, reply: list[int], request: Request) -> str:
    text = _text(words, reply)
    if request.stop and request.stop in text:
        return text.partition(request.stop)[0].strip()
    cut_short = len(reply) >= request.max_tokens and reply[-1] not in words.all_special_ids
    return text.strip() + ("…" if cut_short else "")


def _prepare(name: str, messages: Messages, start: str, adapter: str = "") -> tuple[Any, Any, Any]:
    model = loaded(name, KIND)
    if adapter != getattr(model, "adapter", ""):
        forget(model)  # what it kept of earlier prompts was read with other weights
        use_adapter(model, adapter)
    words = model.tokenizer
    if not words.chat_template:
        raise ModelError(f"{name} is not a chat model: it has no chat template.")
    safe = [{**message, "content": _as_text(message["content"], words)} for message in messages]
    text = words.apply_chat_template(safe, tokenize=False, add_generation_prompt=True) + start
    inputs = words(text, return_tensors="pt", add_special_tokens=False)
    if (length := inputs["input_ids"].shape[1]) > token_limit(name):
        raise InputError(f"The prompt has {length} tokens, and {name} reads {token_limit(name)}.")
    return words, model, inputs.to(model.device)


def _as_text(content: str, words: Any) -> str:
    """Break up the model's control tokens, so that a document cannot forge a turn of the chat."""
    for token in words.added_tokens_decoder.values():
        if token.special:
            content = content.replace(token.content, f"{token.content[0]} {token.content[1:]}")
    return content
