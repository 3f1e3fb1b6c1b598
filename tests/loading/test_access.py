"""Access fails closed, in `Index` and in lesson 11's file alike."""

import datetime
import random
import sys
from contextlib import suppress

import numpy as np
import pytest

from course import Document, Index, InputError, load_documents
from course.classroom.my_rag import LAST, program
from course.rag import normalize
from course.rag.hybrid import is_visible, may_see
from tests.loading.files import load

MY_RAG = compile(program(LAST), "my_rag.py", "exec")
BODY = "# Pay\n\nThe zebra salary is 250000.\n"
STAFF = [
    "groups: staff",
    "Groups: [Staff]",
    "allowedGroups:\n  - staff",
    "groups:\tstaff",
    "groups:[staff]",
    'groups = ["staff"]',
    "groups： staff",
    "gruops: [staff]",
    "group: staff",
    "roles: [staff]",
    "visible-to: staff",
    "title: Pay: 2026\ngroups: [staff]",
    "params:\n  groups: [staff]",
    "access:\n  groups: [staff]",
    "title:\n  groups: [staff]",
    "  title: Pay\n  groups: [staff]",
    '{"groups": ["staff"]}',
]
WITHDRAWN = [
    "status: superceded",
    "status: Archived",
    "stauts: superseded",
    "status: [superseded]",
    "state: withdrawn",
    "superseded: true",
    "superseded_by: pay-2.md",
    "superceded_on: 2020-01-01",
    "expiryDate: 2020-01-01T00:00:00Z",
    "valid_until: 1 March 2020",
    "date: 2099-01-01",
    "effective: 2099-01-01",
    "pubDate: Jul 08 2099",
    "is_archived: true",
    "status: superseded\nstatus: current",
]
UNCLEAR = [
    "groups: #staff",
    "groups:\n  - #staff",
    "groups: [staff",
    "groups staff",
    "groups: {staff: yes}",
    "groups: {{team}}",
    "groups: [staff]\ngroups: []",
    "title: Pay\n  groups: [staff]",
    "title: Pay groups: [staff]",
    "superseded_on: 01/02/2026",
    "date: 01/02/2099",
    "private: true",
    "draft: true",
    "published: false",
    "published: off",
    "public: 0",
    "embargoed: true",
    "embargo_until: the launch",
    "auth: required",
    "build:\n  render: never",
    "visibility: internal",
    "audience: staff",
    "classification: Confidential",
    "status: confidential",
    "deny_groups: [interns]",
    "access:\n  level: 3",
]
MISPLACED = [
    "---\ngroups: [staff]\n",
    "groups: [staff]\n---\n",
    "groups: staff\n\n",
    "Title: Pay\nStatus: hidden\n\n",
    "[//]: # (groups: hr)\n",
    "--\ngroup: staff\n--\n",
    "----\nprivate: true\n----\n",
    "—\ngroups: staff\n—\n",
    "# Pay\n---\ngroup: staff\n---\n",
    "---\ntitle: Pay\n---\n---\ngroups: [staff]\n---\n",
    "<!-- groups: staff -->\n",
    "<!--\n---\ngroups: staff\n---\n-->\n",
    "```yaml\ngroups: [staff]\n```\n",
    '{\n  "groups": [\n    "staff"\n  ]\n}\n',
    "Pay\n===\n\n:groups: staff\n\n",
    "--- groups: [staff] ---\n",
    '<html><head>\n<meta name="groups" content="staff">\n',
    "+++\ngroups = [staff\n+++\n",
]
ORDINARY = [
    "layout: post\ntitle: 'Pay'\ndate: 2020-05-01 10:00:00 +0100\ncategories: [hr, private]",
    "title: Pay\ndraft: false\ncover:\n  hidden: true\nmenu:\n  main:\n    group: about",
    "sidebar_position: 2\nslug: /pay\nhide_title: true\nhide:\n  - toc\nstatus: new",
    "title: Working groups: a guide\nstatus: draft",
    "created: {{date}}\ntitle: {{title}}",
    "audience: developers\nvisibility: public\npublished: true\nsupersedes: old.md\ngroups: []",
    "description: >\n  Who has access: everyone.\ngroup_by: year\nstatus: active",
    "superseded_on: 2099-01-01",
    "embargo: false\neffective: at once",
    "",
]


def fenced(lines):
    return f"---\n{lines}\n---\n"


def my_rag_readers(file):
    """Who of the public and the staff sees a page in the learner's program, which may skip it."""
    my_rag = {"__name__": "my_rag", "__file__": "my_rag.py"}
    exec(MY_RAG, my_rag)
    with suppress(ValueError):
        for chunk in my_rag["read_chunks"](file.parent).values():
            if chunk["file"] == file.name:
                return [is_visible(chunk, groups, None) for groups in ([], ["staff"])]
    return None


def readers(folder, top):
    """Who of the public and the staff sees the page. The learner's program agrees, or skips it."""
    page = load(folder, "page.md", top + BODY)
    seen = [may_see(vars(page), groups, None) for groups in ([], ["staff"])]
    assert my_rag_readers(folder / "page.md") in (seen, None) and page.text == BODY
    return seen


@pytest.mark.parametrize(
    "top",
    [
        *map(fenced, STAFF),
        '+++\ntitle = "Pay"\n[extra]\ngroups = ["staff"]\n+++\n',
        "<!-- markdownlint-disable -->\n" + fenced("groups: [staff]"),
    ],
)
def test_groups_however_they_are_written(tmp_path, top):
    assert readers(tmp_path, top) == [False, True]


@pytest.mark.parametrize("lines", ["groups: [Staff]", "groups:\n  - staff", "groups: hr, staff"])
def test_the_learners_program_reads_the_usual_front_matter(tmp_path, lines):
    load(tmp_path, "page.md", fenced(f"{ORDINARY[0]}\n{lines}") + BODY)
    assert my_rag_readers(tmp_path / "page.md") == [False, True]


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        ("title: 'Release date: soon'\ndate: 2020-05-01T10:00:00Z\ndraft: false", True),
        ("tags:\n  - status\n  - groups\ndate:\nstatus: current\ngroups: []", True),
        ("status: superseded\nsuperseded_on: 2099-01-01", True),
        ("status: current\nsuperseded_on: 2020-01-01", False),
    ],
)
def test_the_learners_program_knows_which_pages_are_in_force(tmp_path, lines, shown):
    assert readers(tmp_path, fenced(lines)) == my_rag_readers(tmp_path / "page.md") == [shown] * 2


@pytest.mark.parametrize("lines", WITHDRAWN)
def test_a_page_that_is_not_in_force_today_is_hidden(tmp_path, lines):
    assert readers(tmp_path, fenced(lines)) == [False, False]


@pytest.mark.parametrize("top", [*map(fenced, UNCLEAR), *MISPLACED])
def test_an_attempt_that_cannot_be_understood_leaves_the_page_out(tmp_path, top):
    with pytest.raises(InputError, match=r"page\.md: "):
        load(tmp_path, "page.md", top + BODY)
    assert not (my_rag_readers(tmp_path / "page.md") or [False])[0]


@pytest.mark.parametrize("lines", ORDINARY)
def test_ordinary_front_matter_loads_and_is_public(tmp_path, lines):
    assert readers(tmp_path, fenced(lines)) == [True, True]


@pytest.mark.parametrize(
    "text",
    [
        "---\nJust a line.\n---\nMore.",
        "---\n# Safety\nWarning: never light the stove inside the tent.\n---\nOther text.",
        "# Museum\n\nAccess: by lift\nGroups: up to 12 people\n",
        "# Alerts\n\n```yaml\ngroups: [disk]\n```\n",
    ],
)
def test_text_that_only_looks_like_front_matter_is_kept(tmp_path, text):
    assert load(tmp_path, "page.md", text).text == text


def test_a_guess_is_said_aloud(tmp_path, capsys):
    load(tmp_path, "page.md", fenced("group: staff") + BODY)
    assert "took `group`" in capsys.readouterr().err


def test_a_page_ends_on_its_day_and_a_withdrawn_one_is_seen_only_in_the_past():
    today = datetime.date.today()
    yesterday, tomorrow = (str(today + datetime.timedelta(days=n)) for n in (-1, 1))
    pages = [
        Document("starts", "", "Zebra.", date=str(today)),
        Document("waits", "", "Zebra.", date=tomorrow),
        Document("ends", "", "Zebra.", status="superseded", superseded_on=tomorrow),
        Document("ended", "", "Zebra.", status="superseded", superseded_on=str(today)),
        Document("withdrawn", "", "Zebra.", status="superseded"),
    ]
    seen = {
        day: [page.id for page in pages if may_see(vars(page), [], day)]
        for day in (None, str(today), yesterday)
    }
    assert seen[None] == seen[str(today)] == ["starts", "ends"]
    assert seen[yesterday] == ["ends", "ended", "withdrawn"]


@pytest.mark.parametrize("name", ["_groups.txt", "_Groups.TXT.txt", ".groups"])
def test_a_folder_gives_its_groups_to_all_below_it(tmp_path, capsys, name):
    for path, text in {
        "open.md": BODY,
        f"hr/{name}": "# who may read\nStaff, hr\r\n",
        "hr/deep/pay.csv": "Name,Pay\nAda,9\n",
        "hr/narrow.md": fenced("groups: [hr, guests]") + BODY,
        "hr/clash.md": fenced("groups: [guests]") + BODY,
        f"blank/{name}": "",
        "blank/pay.md": BODY,
    }.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text, encoding="utf-8")
    groups = {document.id: document.groups for document in load_documents(tmp_path)}
    assert groups == {"open.md": (), "hr/deep/pay.csv": ("staff", "hr"), "hr/narrow.md": ("hr",)}
    said = capsys.readouterr().err
    assert "clash.md: none of its groups" in said and "must hold the names of groups" in said
    for inside in "hr/deep", "hr/deep/pay.csv":
        assert load_documents(tmp_path / inside)[0].groups == ("staff", "hr")
    (tmp_path / "hr/wide.md").write_text(BODY, encoding="utf-8")
    seen = [my_rag_readers(tmp_path / f"{n}.md") for n in ("hr/wide", "hr/narrow", "blank/pay")]
    assert seen == [[False, True], [False, False], [False, False]]


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs an administrator")
@pytest.mark.parametrize("name", ["pay.jsonl", "corpus.jsonl"])
def test_a_link_has_the_groups_of_its_own_folder_too(tmp_path, name):
    (tmp_path / name).write_text('{"_id": 1, "text": "Zebra."}', encoding="utf-8")
    (tmp_path / "hr").mkdir()
    (tmp_path / "hr/_groups.txt").write_text("staff", encoding="utf-8")
    (tmp_path / "hr" / name).symlink_to(tmp_path / name)
    assert [page.groups for page in load_documents(tmp_path / "hr" / name)] == [("staff",)]


@pytest.mark.parametrize("store", [None, "memory://"])
@pytest.mark.parametrize("seed", range(4))
def test_hidden_pages_change_no_hit_and_no_score(stand_in, monkeypatch, seed, store):
    """Some are in Chinese, which would otherwise change the embedder, and so the chunks."""
    lots = random.Random(seed)
    words = ["merger", "layoffs", "news", "plan", "Friday", "budget", "office", "the", "is"]

    def vectors(texts, model, role=None):
        if isinstance(texts, str):
            return vectors([texts], model)[0]
        draws = [random.Random(model + text) for text in texts]
        return normalize(np.array([[draw.gauss() for _ in range(8)] for draw in draws], "float32"))

    stand_in(embed=vectors)
    monkeypatch.setattr("course.pipeline.ingest.fingerprint", lambda name: name)

    def page(name, text="", **limits):
        return Document(
            name, "", text or " ".join(lots.choices(words, k=lots.randint(3, 40))), **limits
        )

    shown = [page(f"p{n}") for n in range(8)]
    limits = [{"groups": ("hr",)}, {"status": "superseded"}, {"date": "2099-01-01"}]
    hidden = [page(f"h{n}", "合并计划" * (seed % 2), **lots.choice(limits)) for n in range(6)]
    mixed = lots.sample(shown + hidden, 14)
    for fusion in "scores", "rrf":
        indexes = [Index(pages, size=80, fusion=fusion, store=store) for pages in (shown, mixed)]
        for retriever in "bm25", "dense", "hybrid":
            question = " ".join(lots.sample(words[:7], 2))
            found = [i.search(question, k=99, retriever=retriever, rerank=False) for i in indexes]
            alone, beside = ({hit.chunk.id: hit.score for hit in hits} for hits in found)
            assert alone and beside == pytest.approx(alone, abs=1e-6)
            assert retriever != "hybrid" or list(alone) == list(beside)
