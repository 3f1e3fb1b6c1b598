"""`course pack`, with the real pip, on a tiny course whose wheels and models are made here."""

import json
import os
import zipfile

import numpy as np
import pytest
from huggingface_hub import constants
from safetensors.numpy import save_file

from course._errors import InputError
from course.classroom.setup import packing, wheels
from course.classroom.setup.manifest import open_pack
from course.cli import main
from course.models import hub

MODELS = [*hub.DEFAULTS.values(), hub.MULTILINGUAL_EMBEDDER, hub.IMAGE_TEXT_MODEL]
ANY, LINUX, WINDOWS = "py3-none-any", "cp311-cp311-manylinux_2_28_x86_64", "cp311-cp311-win_amd64"
INDEX = {
    f"editables-1-{ANY}": [],
    f"builder-1-{ANY}": [],
    f"lab-1-{ANY}": [
        "winonly; sys_platform == 'win32'",
        "posixonly; os_name != 'nt'",
        "soup; extra == 'soup'",
        "unwanted; extra == 'docs'",
    ],
    f"lab-2-{ANY}": [],
    f"winonly-1-{ANY}": ["lab"],
    f"posixonly-1-{ANY}": [],
    f"soup-1-{ANY}": [],
    f"soup-2-{ANY}": [],
    f"torch-2-{LINUX}": ["cuda"],
    f"torch-2+cpu-{LINUX}": [],
    f"torch-2-{WINDOWS}": [],
}
PINS = "lab==1\ntorch==2\nsoup==1 ; python_full_version < '3.11.5'\n"
PINS += "soup==2 ; python_full_version >= '3.11.5'\n"
PROJECT = '[build-system]\nrequires = ["builder"]\n[project]\ndependencies = ["lab[soup]", "torch"]'


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def use_hub_cache(monkeypatch, folder):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(folder))
    hub.model_folder.cache_clear()


@pytest.fixture
def index(tmp_path, monkeypatch):
    """The only place that pip may look."""
    folder = tmp_path / "index"
    folder.mkdir()
    for stem, needs in INDEX.items():
        name, version, tag = stem.split("-", 2)
        lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
        lines += [f"Requires-Dist: {need}" for need in needs]
        with zipfile.ZipFile(folder / f"{stem}.whl", "w") as wheel:
            wheel.writestr(f"{name}-{version}.dist-info/METADATA", "\n".join(lines))
            wheel.writestr(f"{name}-{version}.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", folder.as_uri())
    return folder


@pytest.fixture
def stick(tmp_path, monkeypatch, index):
    clone = tmp_path / "clone"
    files = {"constraints.txt": PINS, "pyproject.toml": PROJECT, "start.py": "", "data/a.md": ""}
    private = {"my-course/00.ipynb": "", ".env": "", "data/.env": "", "exam/answers.py": ""}
    for name, text in (files | private).items():
        write(clone / name, text)
    monkeypatch.setattr(packing, "CLONE", clone)
    monkeypatch.setattr(packing, "archive", lambda: b"the capstone's documents")
    for name in MODELS:
        home = tmp_path / "hub" / f"models--{name.replace('/', '--')}"
        snapshot = home / "snapshots" / hub.REVISIONS[name]
        for file in "config.json", "tokenizer.json", "1_Pooling/config.json":
            write(snapshot / file, "{}")
        save_file({"w": np.ones(9)}, snapshot / "model.safetensors")
    use_hub_cache(monkeypatch, tmp_path / "hub")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    yield tmp_path.resolve() / "clé USB"
    hub.model_folder.cache_clear()


@pytest.fixture
def quick(monkeypatch, index):
    """Copies in pip's place, since starting pip is most of these tests' time."""

    def download(wanted, folder, *_):
        folder.mkdir(exist_ok=True)
        for name in wanted:
            for wheel in index.glob(f"{name.replace('==', '-')}-*"):
                (folder / wheel.name).write_bytes(wheel.read_bytes())

    monkeypatch.setattr(wheels, "_download", download)


def pack(folder, platform="windows"):
    return main(["pack", str(folder), "--platform", platform, "--python", "3.11"])


def names(folder, target):
    return {"-".join(path[7:].split("-")[:2]) for path in open_pack(folder).targets[target]}


def test_the_capstones_download_travels_in_the_pack(stick, quick, tmp_path, monkeypatch):
    assert pack(stick) == 0
    monkeypatch.setenv("COURSE_CACHE", str(tmp_path / "cache"))
    packing.unpack(open_pack(stick))
    assert (tmp_path / "cache" / packing.ARCHIVE).read_bytes() == packing.archive()


@pytest.mark.slow
def test_each_platform_gets_its_own_dependencies_and_a_failure_is_resumed(stick, index, capsys):
    cpu = index / f"torch-2+cpu-{LINUX}.whl"
    aside = cpu.rename(index.parent / cpu.name)
    assert pack(stick, "linux,windows") == 1  # and does not settle for the CUDA build
    assert "torch==2+cpu, the CPU build" in capsys.readouterr().err
    with pytest.raises(InputError, match="unfinished"):
        open_pack(stick)

    aside.rename(stick / "wheels" / cpu.name)  # as the message says to
    (index / f"lab-1-{ANY}.whl").unlink()  # it has arrived, so it is not asked for again
    assert pack(stick, "linux,windows") == 0
    both = {"builder-1", "editables-1", "lab-1", "soup-1", "soup-2"}
    assert names(stick, "linux 3.11") == both | {"posixonly-1", "torch-2+cpu"}
    assert names(stick, "windows 3.11") == both | {"winonly-1", "torch-2"}


def test_it_holds_the_course_in_plain_files_and_nothing_private(stick, quick):
    assert pack(stick) == 0
    inside = zipfile.ZipFile(stick / "open-book.zip").namelist()
    expected = ["constraints.txt", "data/a.md", "pyproject.toml", "start.py"]
    assert sorted(inside) == [f"open-book/{name}" for name in expected]
    assert not any(path.is_symlink() for path in stick.rglob("*"))
    assert "windows 3.11" in (stick / "START-HERE.txt").read_text(encoding="utf-8")


def test_running_it_again_mends_adds_and_updates(stick, quick):
    pack(stick)
    for path in stick / f"wheels/soup-1-{ANY}.whl", next(stick.rglob("model.safetensors")):
        path.write_bytes(path.read_bytes()[:-9])
    write(stick / f"wheels/posixonly-1-{ANY}.whl", "cut off before it was listed")
    assert pack(stick, "linux") == 0
    mended = open_pack(stick)
    mended.verify(mended.files)
    assert list(mended.targets) == ["linux 3.11", "windows 3.11"]

    (stick / "pack.json").unlink()
    assert pack(stick) == 0
    write(packing.CLONE / "constraints.txt", "lab==2\ntorch==2")
    assert pack(stick) == 0
    assert [path.name for path in stick.glob("wheels/[ls]*")] == [f"lab-2-{ANY}.whl"]


def test_models_reach_an_empty_cache_and_a_damaged_one_never_does(stick, quick, monkeypatch):
    pack(stick)
    use_hub_cache(monkeypatch, stick.parent / "their hub")
    last = max(MODELS)
    weights = stick / "models" / last / "model.safetensors"
    whole = weights.read_bytes()
    weights.write_bytes(whole[:-1])
    with pytest.raises(InputError, match="model.safetensors is missing or cut short"):
        open_pack(stick)
    weights.write_bytes(whole[:-1] + b"x")
    with pytest.raises(InputError, match="model.safetensors is missing or damaged"):
        packing.unpack(open_pack(stick))
    assert [name for name in MODELS if hub.fault_in(name)] == [last]

    weights.write_bytes(whole)
    (hub.model_folder(min(MODELS)) / "model.safetensors").write_bytes(whole[:-1])
    packing.unpack(open_pack(stick))
    for name in MODELS:
        assert (hub.model_folder(name) / "model.safetensors").read_bytes() == whole
        assert (hub.model_folder(name) / "1_Pooling/config.json").is_file()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "newer course"),
        ({"models": {"a/b": "../../elsewhere"}}, "damaged"),
        ({"files": {"C:\\elsewhere": {"size": 0}}, "targets": {}}, "damaged"),
        ({"targets": {"linux 3.11": ["wheels/unlisted.whl"]}}, "damaged"),
        ({"targets": {"amiga 3.11": []}}, "damaged"),
        ({"files": None}, "damaged"),
    ],
)
def test_a_manifest_that_cannot_be_trusted(stick, quick, change, message):
    pack(stick)
    write(stick / "pack.json", json.dumps(json.loads((stick / "pack.json").read_bytes()) | change))
    with pytest.raises(InputError, match=message):
        open_pack(stick)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["{stick}", "--platform", "linux,amiga"], "linux, linux-arm, macos, windows, not 'amiga'"),
        (["{stick}", "--python", "3.9"], "3.14, not '3.9'"),
        (["{stick}", "--model", "../mine"], "OWNER/MODEL"),
        (["{stick}/.."], "holds other files"),
        (["{stick}/../clone/start.py"], "start.py: cannot be written"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(stick, arguments, cause, capsys):
    assert main(["pack", *(argument.format(stick=stick) for argument in arguments)]) == 2
    assert cause in capsys.readouterr().err
    assert not list(stick.parent.rglob("pack.json"))
