"""Settings, the cache, shipped outputs and idle models."""

import json
import weakref

import pytest

from course import ModelError
from course._settings import setting
from course.models import cache, hub, llm, llm_limit, runtime, shipped, shipped_outputs


@pytest.fixture
def doubling(tmp_path, monkeypatch):
    """A cached job, and the list of inputs that it really computed."""
    monkeypatch.setenv("COURSE_CACHE", str(tmp_path / "cache"))
    computed = []

    def compute(batch):
        if 13 in batch:
            raise KeyboardInterrupt
        computed.extend(batch)
        return [2 * number for number in batch]

    def double(inputs, job="a", same_kernel=False):
        if not same_kernel:
            cache._recent.clear()
        return cache.cached(job, inputs, compute, label="", batch=2)

    return double, computed


def test_a_kernel_keeps_only_its_latest_outputs_in_memory(doubling, tmp_path, monkeypatch):
    double, computed = doubling
    monkeypatch.setattr(cache, "_MOST_RECENT", 4)
    double([1, 2, 3, 4, 5, 6])
    next((tmp_path / "cache").iterdir()).unlink()
    assert (double([6, 1], same_kernel=True), computed[6:]) == ([12, 2], [1])
    monkeypatch.setenv("COURSE_CACHE", str(tmp_path / "another"))
    assert (double([6], same_kernel=True), computed[7:]) == ([12], [6])


def test_nothing_is_computed_twice_for_the_same_job(doubling):
    double, computed = doubling
    assert (double([1, 2, 1]), double([2, 3]), double([1], "b")) == ([2, 4, 2], [4, 6], [2])
    assert computed == [1, 2, 3, 1]


def test_a_stopped_run_keeps_its_finished_batches(doubling):
    double, computed = doubling
    with pytest.raises(KeyboardInterrupt):
        double([1, 2, 13])
    assert (double([1, 2]), computed) == ([2, 4], [1, 2])


def test_inputs_of_like_length_share_a_batch_and_come_back_in_order(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_CACHE", str(tmp_path))
    texts, batches = ["a b c", "considerable", "d e f", "up"], []

    def shout(batch):
        batches.append(batch)
        return [text.upper() for text in batch]

    outputs = cache.cached("job", texts, shout, label="", batch=2, length=lambda t: t.count(" "))
    assert batches == [["considerable", "up"], ["a b c", "d e f"]]
    assert outputs == [text.upper() for text in texts]


def test_a_damaged_cache_is_started_again(doubling, tmp_path, capsys):
    double, computed = doubling
    double([1])
    next((tmp_path / "cache").iterdir()).write_bytes(b"not a database" * 100)
    assert (double([1]), double([1]), computed) == ([2], [2], [1, 1])
    assert "damaged" in capsys.readouterr().err


def test_a_cache_that_cannot_be_written_costs_only_time(doubling, tmp_path, capsys):
    (tmp_path / "cache").touch()
    assert doubling[0]([1]) == [2]
    assert "COURSE_CACHE" in capsys.readouterr().err


def test_shipped_outputs_serve_only_the_same_model_and_input(tmp_path, monkeypatch, capsys):
    (tmp_path / "derived").mkdir()
    outputs = {"outputs": {cache.key_of("model", "known")[:12]: "shipped"}}
    (tmp_path / "derived" / "lesson.json").write_text(json.dumps(outputs), encoding="utf-8")
    monkeypatch.setattr(shipped, "DATA", tmp_path)

    def get(model, *inputs):
        return shipped.shipped_or(model, inputs, lambda items: ["fresh"] * len(items))

    with shipped_outputs("lesson"):
        assert get("model", "known", "new") + get("other", "known") == ["shipped", "fresh", "fresh"]
    assert "1 shipped with the course, 2 made here" in capsys.readouterr().out
    with shipped_outputs("lesson", recompute=True):
        assert get("model", "known") == ["fresh"]
    assert get("model", "known") == ["fresh"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_environment_outranks_dotenv_however_that_was_saved(workspace, monkeypatch, encoding):
    (workspace / ".env").write_text('COURSE_LLM="a/b"\r\n', encoding=encoding)
    assert setting("COURSE_LLM") == "a/b"
    monkeypatch.setenv("COURSE_LLM", "c/d")
    assert setting("COURSE_LLM") == "c/d"


def test_a_folder_that_is_no_model_is_explained(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_LLM", str(tmp_path))
    with pytest.raises(ModelError, match="is not a model"):
        llm("Hello")


@pytest.mark.parametrize("file", ["tokenizer_config.json", "config.json"])
def test_a_models_damaged_settings_are_named(tmp_path, monkeypatch, file):
    for name in "model.safetensors", "config.json":
        (tmp_path / name).write_text("{}", encoding="utf-8")
    (tmp_path / file).write_text('{"cut', encoding="utf-8")
    monkeypatch.setenv("COURSE_LLM", str(tmp_path))
    with pytest.raises(ModelError, match=f"{file} is cut short or damaged"):
        llm_limit()


@pytest.mark.models
def test_a_default_model_in_a_folder_keeps_its_threshold(monkeypatch):
    folder = hub.model_folder(hub.DEFAULTS["reranker"])
    monkeypatch.setitem(hub._DEFAULT_FINGERPRINTS, "reranker", hub.fingerprint(str(folder)))
    monkeypatch.setenv("COURSE_RERANKER", str(folder))
    monkeypatch.setenv("COURSE_JUDGE", str(folder))
    assert hub.is_default("reranker") and not hub.is_default("judge")


@pytest.mark.models
def test_an_idle_model_is_released_and_comes_back(monkeypatch):
    class Model:
        pass

    name = hub.DEFAULTS["reranker"]
    monkeypatch.setattr(runtime, "load", lambda *_, **__: Model())
    first = weakref.ref(runtime.loaded(name, "Model"))
    key = (name, "Model", *runtime.hardware())
    runtime._release_when_idle(key)
    assert runtime.loaded(name, "Model") is first()
    runtime._last_used[key] -= 2 * runtime._IDLE_SECONDS
    runtime._release_when_idle(key)
    assert first() is None and isinstance(runtime.loaded(name, "Model"), Model)


@pytest.mark.models
def test_packed_layers_compute_the_same_sums():
    import torch

    from course.models.cpu import pack_linear_layers

    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Linear(24, 40), torch.nn.Linear(40, 3, bias=False))
    inputs = torch.randn(2, 24, 5).transpose(1, 2)
    with torch.no_grad():
        expected = model(inputs)
        pack_linear_layers(model)
        assert torch.allclose(model(inputs), expected, atol=1e-5)


@pytest.mark.models
@pytest.mark.parametrize("saved_in", ["bfloat16", "float32"])
def test_packing_leaves_every_token_vector_as_it_was(saved_in):
    import torch

    from course.models.cpu import pack_linear_layers

    torch.manual_seed(0)
    table = torch.nn.Embedding(5000, 8).to(getattr(torch, saved_in)).float()
    tokens = torch.tensor([[4999, 0, 7]])
    expected = table(tokens)
    pack_linear_layers(table)
    assert table(tokens).dtype == torch.float32 and torch.equal(table(tokens), expected)
