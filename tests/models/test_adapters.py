"""The shipped adapters, the data behind them, and training one again."""

import json
import random

import pytest
import torch
from peft import LoraConfig, PeftModel
from safetensors.torch import load_file
from transformers import BertConfig, BertModel

from authoring.training import lora, writer
from authoring.training.subjects import load_subjects
from course import Index
from course.models import adapters, llm
from course.pipeline.verify import judge_text
from course.rag import RULES, chat, cited_prompt, parse_citations

pytestmark = pytest.mark.usefixtures("written")
SUBJECTS = load_subjects() + load_subjects(held_out=True)
BATCHES = [[[n % 7, n % 5, 3]] for n in range(25)]


def tiny_model():
    torch.manual_seed(1)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    return BertModel(BertConfig(vocab_size=8, num_hidden_layers=1, **sizes)).eval()


def train(out, stop_at=None):
    steps = []

    def backward(model, batch):
        if len(steps) == stop_at:
            raise KeyboardInterrupt
        steps.append(batch)
        loss = model(torch.tensor(batch)).pooler_output.sum()
        loss.backward()
        return loss.item()

    config = LoraConfig(r=2, lora_alpha=6, target_modules=["value", "dense"])
    lora.train(tiny_model(), config, BATCHES, backward, rate=0.05, out=out)
    return len(steps), load_file(out / "adapter_model.safetensors")


@pytest.mark.slow
def test_a_stopped_run_carries_on_and_ends_with_the_same_adapter(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_CACHE", str(tmp_path / "cache"))
    _, unbroken = train(tmp_path / "a")
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "b", stop_at=23)
    assert not (tmp_path / "b").exists()
    steps, resumed = train(tmp_path / "b")
    assert steps == 5 and all(torch.equal(unbroken[key], resumed[key]) for key in unbroken)


@pytest.mark.slow
def test_the_hooks_give_what_peft_gives_and_switch_off_cleanly(tmp_path, monkeypatch):
    train(tmp_path / "tiny")
    monkeypatch.setattr(adapters, "ADAPTERS", tmp_path)
    ours, tokens = tiny_model(), torch.tensor([[1, 2, 3]])
    plain = ours(tokens).pooler_output
    adapters.use_adapter(ours, "tiny")
    theirs = PeftModel.from_pretrained(tiny_model(), tmp_path / "tiny")(tokens).pooler_output
    assert torch.allclose(ours(tokens).pooler_output, theirs, atol=1e-5)
    assert not torch.allclose(plain, theirs, atol=1e-2)
    adapters.use_adapter(ours, "")
    assert torch.equal(ours(tokens).pooler_output, plain)


def test_the_adapters_are_small_and_name_their_models():
    assert sum(path.stat().st_size for path in adapters.ADAPTERS.glob("*/*")) < 20e6
    for path in adapters.ADAPTERS.glob("*/adapter_config.json"):
        assert json.loads(path.read_bytes())["base_model_name_or_path"].count("/") == 1


@pytest.mark.parametrize("subject", SUBJECTS, ids=lambda subject: subject.name)
def test_every_label_quotes_one_place_in_its_pages(subject):
    parts = [part for row in subject.questions for part in row["answer"]] + subject.claims
    text = "\n".join(page.text for page in subject.pages)
    assert parts and all(text.count(part["quote"]) == 1 for part in parts)


@pytest.mark.models
def test_the_writer_is_trained_on_the_prompt_that_the_path_sends(monkeypatch):
    subject, sent = SUBJECTS[0], []
    messages, reply = next(writer.examples(subject, random.Random(0)))
    monkeypatch.setattr("course.pipeline.answer.llm", lambda p, **_: sent.append(p) or reply)
    answer = Index(subject.pages).ask(subject.questions[0]["question"])
    assert sent == [messages] and not answer.claims[-1].sources[0].attached


@pytest.mark.models
@pytest.mark.slow
def test_the_tuned_model_cites_and_leaves_the_plain_one_as_it_was(tmp_path, monkeypatch):
    sources = [
        {"title": "Stove", "version": None, "text": "Logs are kept in the shed."},
        {"title": "Boat", "version": None, "text": "The boat leaves at 9:15."},
    ]
    prompt, replies = chat(RULES, cited_prompt("When does the boat leave?", sources)), []
    for number, tuned in enumerate([False, True, False]):
        monkeypatch.setenv("COURSE_CACHE", str(tmp_path / str(number)))
        replies.append(llm(prompt, max_tokens=20, tuned=tuned))
    assert parse_citations(replies[1]) == [2] and replies[0] == replies[2] != replies[1]


@pytest.mark.models
@pytest.mark.parametrize(
    ("claim", "page", "supported"),
    [
        ("The prize was £3,000,000.", "The prize was £3 million.", True),
        ("Diving is forbidden.", "## Allowed\n\n1. Floats\n\n## Not allowed\n\n1. Diving", True),
        ("Diving is allowed.", "## Allowed\n\n1. Floats\n\n## Not allowed\n\n1. Diving", False),
        (
            "The sauna is included.",
            "- [x] The pool is included.\n- [ ] The sauna is included.",
            False,
        ),
        ("Guests may swim.", "Guests may swim only when a member is with them.", False),
        ("Lane hire is $4.", "| Item | Hire | Deposit |\n|-|-|-|\n| Lane | $9 | $4 |", False),
        ("Lane hire is $9.", "| Item | Hire | Deposit |\n|-|-|-|\n| Lane | $9 | $4 |", True),
    ],
)
def test_the_real_judge_tells_a_rewording_from_a_near_miss(claim, page, supported):
    assert (judge_text(claim, page).verdict == "supported") == supported
