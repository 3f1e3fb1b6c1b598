"""What every kind of store must do."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from course import Chunk, Document, InputError
from course.rag import normalize
from course.rag.hybrid import may_see
from course.stores import Embedder, open_store
from course.stores.schema import Reader

from .kit import TOY, edition, held, lines, page, put, sync, toy_embed

QUERY = toy_embed("tent")
AWKWARD = [
    "'; DROP TABLE chunks; --",
    'a"b\\c',
    "%s %(k)s $1 :day {x} $",
    "帐篷🙂",
    "a\x00b",
    "\udce9",
]


def names(hits):
    return {hit.chunk.document.id for hit in hits}


def test_a_new_store_is_empty(store):
    store.delete("anything")
    assert (store.header(), store.stamps(), store.load()) == (None, {}, [])
    assert store.search(QUERY) == []


def test_every_field_comes_back(store):
    fields = {"date": "2024-02-01", "version": "3.10", "superseded_on": "2026-03-01"}
    document = Document(
        "a/b.pdf", "T", "One. Two.", groups=("x", "y"), page_starts=(0, 5), **fields
    )
    chunks = [Chunk(document, 0, 4, heading=("T", "U"), page=1, context="T"), Chunk(document, 5, 9)]
    store.put(document, chunks, np.array([[1, 0], [0.6, 0.8]]))
    hits = store.search(np.array([0, 1]), groups="Y", as_of="2025-01-01")
    assert store.load() == [(document, chunks)]
    assert [(hit.chunk, round(hit.score, 6)) for hit in hits] == [(chunks[1], 0.8), (chunks[0], 0)]


def test_a_new_version_replaces_the_old_one_and_nothing_else(store):
    a, b, c = edition(2, "abc")
    put(store, a, b, c)
    before = store.stamps()
    put(store, shorter := edition(3, "a")[0], b)
    store.delete("c")
    assert held(store) == [shorter, b]
    assert store.stamps()["a"] != before["a"] and store.stamps()["b"] == before["b"]


def test_a_document_may_have_no_chunks(store):
    sync(store, [page("blank", "")])
    put(store, page("full", "tent"))
    assert store.stamps().keys() == {"blank", "full"} and names(store.search(QUERY)) == {"full"}


def test_ids_groups_and_text_stay_data(roomy):
    odd = [*AWKWARD, "null", "{}", "[]", "x" * 9000, "\\u00e9", "é"]
    documents = [Document(t, t, f"tent {t}", groups=(t.lower(),), version=t) for t in odd]
    for document in documents:
        roomy.put(document, lines(document), QUERY[None])
    assert roomy.search(QUERY) == [] and roomy.stamps().keys() == set(odd)
    for document in documents:
        assert [h.chunk for h in roomy.search(QUERY, groups=[document.id])] == lines(document)
        roomy.delete(document.id)
    assert roomy.load() == []


def test_the_filter_is_exactly_may_see(roomy):
    days = [None, "2025-01-01", "2025-06-01", "2099-01-01"]
    kinds = product([(), ("a",), ("a", "b")], ["current", "superseded", "draft"], days, days)
    documents = [
        page(str(n), "tent", groups=groups, status=status, date=date, superseded_on=ends)
        for n, (groups, status, date, ends) in enumerate(kinds)
    ]
    put(roomy, *documents)
    for groups, day in product(
        [[], ["b"], ["c", "a"], ["ab"]], [*days, "2024-12-31", "2025-05-31"]
    ):
        allowed = {d.id for d in documents if may_see(vars(d), groups, day)}
        assert names(roomy.search(QUERY, k=100, groups=groups, as_of=day)) == allowed


def test_the_top_ten_is_that_of_plain_numpy_even_with_ties(roomy):
    rng = np.random.default_rng(0)
    vectors = normalize(rng.normal(size=(40, 10, 384))).astype(np.float32)
    vectors[:, 0] = vectors[0, 0]  # the same footer on every page
    documents = [page(f"{n:02}", "\n".join("x" * 10)) for n in range(40)]
    for n in rng.permutation(40):
        roomy.put(documents[n], lines(documents[n]), vectors[n])
    chunks = [chunk for document in documents for chunk in lines(document)]
    for query in [vectors[0, 0], *normalize(rng.normal(size=(15, 384))).astype(np.float32)]:
        scores = (vectors.reshape(-1, 384).astype(float) * query).sum(axis=1)
        best = np.argsort(-scores, kind="stable")[:10]
        hits = roomy.search(query, k=10)
        assert [(hit.chunk, hit.score) for hit in hits] == [(chunks[n], scores[n]) for n in best]


@pytest.mark.parametrize("exact", [True, False])
def test_a_filtered_search_fills_its_k(roomy, kind, exact):
    """Every chunk near the query is hidden."""
    roomy.exact, rng = exact, random.Random(0)
    near = "\n".join(f"tent tent tent w{rng.random()}" for _ in range(600))
    far = "\n".join(f"stove w{n}" for n in range(20))
    sync(roomy, [page("hidden", near, groups=("finance",)), page("open", far)])
    if kind == "postgres" and not exact:  # or it would not bother with its graph for so few
        roomy._run("SET enable_sort = off")
        roomy._run("SET hnsw.max_scan_tuples = 50")
        assert len(roomy._nearest(QUERY, 15, Reader([], 20260101, past=False), exact=False)) < 15
    hits = roomy.search(QUERY, k=10)
    assert len(hits) == 10 and names(hits) == {"open"}
    assert len(roomy.search(QUERY, k=10**30)) == 20
    assert names(roomy.search(QUERY, k=10, groups="finance")) == {"hidden"}


def test_another_embedder_is_refused(store):
    put(store, document := page("a", "tent"))
    with pytest.raises(InputError, match="holds vectors of 12 numbers, not 3"):
        store.search(np.ones(3))
    store.embedder = Embedder("other", "other-1")
    for use in (
        lambda: store.search(QUERY),
        lambda: put(store, page("b", "x")),
        lambda: sync(store, []),
    ):
        with pytest.raises(InputError, match="from the embedder toy, .* from other"):
            use()
    store.embedder = Embedder("toy", "retrained")
    with pytest.raises(InputError, match="another version of it"):
        store.search(QUERY)
    store.embedder = Embedder("a copy in a folder", TOY.fingerprint)
    assert [hit.chunk.document for hit in store.search(QUERY)] == [document]


def test_a_newer_format_is_refused(store, url, kind):
    put(store, page("a", "tent"))
    store._write_header('{"format": 2}')
    uses = [store.load, lambda: put(store, page("b", "x")), lambda: store.delete("a")]
    for use in uses + ([lambda: open_store(url)] if kind != "memory" else []):
        with pytest.raises(InputError, match="format 2, .* Update the course"):
            use()
    assert store._select("id") == [("a",)]


def test_bad_input_changes_nothing(store):
    put(store, good := page("a", "tent"))
    undated = replace(good, date="March")
    for document, chunks, vectors in [
        (good, lines(good), np.full((1, 12), np.nan)),
        (good, lines(good), np.ones((2, 12))),
        (good, lines(good), np.ones((1, 5))),
        (good, lines(page("b", "stove")), QUERY[None]),
        (undated, lines(undated), QUERY[None]),
    ]:
        with pytest.raises(InputError):
            store.put(document, chunks, vectors)
    for options in {"k": 0}, {"as_of": "today"}:
        with pytest.raises(InputError):
            store.search(QUERY, **options)
    assert [hit.chunk for hit in store.search(QUERY)] == lines(good)
