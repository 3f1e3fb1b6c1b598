"""Labelled sets as people save them: their own questions, SQuAD files and BEIR folders."""

import json

import pytest

from course import InputError, load_documents, load_questions
from course._settings import DATA
from course.evaluation.datasets import load_labelled
from course.rag.records import Evidence, Question

FERRY = "# Ferries\n\nWe sail daily. The night ferry leaves\nfrom **pier 47**, and it’s late.\n"
CAFE = "The café sells soup. We sail daily."
EXPECTED = [
    Question(
        id="q1",
        question="Where, and what's for lunch?",
        answer="Pier 47",
        must_say=("47", "soup|broth"),
        evidence=(
            Evidence("sub/ferry.md", "leaves\nfrom **pier 47**, and it’s late."),
            Evidence("café.txt", "The café sells soup."),
        ),
        groups=("crew", "staff"),
        as_of="2026-03-01",
    ),
    Question(id="q2", question="Is there a gym?", slice="no-answer"),
]
CSV = """question,answer,must_say,document,quote,groups,as_of,slice
"Where, and what's for lunch?",Pier 47,47; soup|broth,sub/ferry.md,\
"leaves from pier 47, and it's late.","crew, staff",2026-03-01,
,,,café.txt,The café sells soup.,,,
Is there a gym?,,,,,,,no-answer
"""
WIDE = """sep=;
My questions;;;
 Question ;Answer;Must say;File;Quote;Document 2;Quote 2;Groups;As of;Slice;;

Where, and what's for lunch?;Pier 47;"47
soup|broth";docs\\SUB\\ferry.md;“Leaves from pier 47, and it's late.”;;the cafe sells soup.;\
Crew,Staff;1 March 2026;;;
;;;;;;;;;;;
Is there a gym?;;;;;;;;;No-answer;;
"""
YAML = """format: 1
questions:
  - question: Where, and what's for lunch?
    answer: Pier 47
    must_say: [47, soup|broth]
    groups: [crew, staff]
    as_of: 2026-03-01
    evidence:
      - document: ferry
        quote: >
          leaves from pier 47,
          and it's late.
      - The café sells soup.
  - {question: "Is there a gym?", slice: no-answer, as_of: null}
"""
OBJECTS = [
    {**vars(q), "evidence": [{"document": e.document, "quote": e.quote} for e in q.evidence]}
    for q in EXPECTED
]
LINES = "\n".join(map(json.dumps, [{"format": 1}, *OBJECTS]))


@pytest.fixture
def load(tmp_path):
    docs = tmp_path / "docs"
    (docs / "sub").mkdir(parents=True)
    (docs / "sub/ferry.md").write_text(FERRY, encoding="utf-8")
    (docs / "café.txt").write_text(CAFE, encoding="utf-8")

    def run(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return load_labelled(tmp_path / name, docs).questions

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("q.csv", CSV),
        ("Q.CSV", WIDE),
        ("q.yaml", YAML),
        ("q.jsonl", LINES),
        ("q.json", json.dumps(OBJECTS, indent=2)),
    ],
    ids=["csv", "spreadsheet", "yaml", "lines", "list"],
)
def test_every_way_of_saving_gives_the_same_questions(load, name, text, encoding):
    assert load(name, text.replace("\n", "\r\n"), encoding) == EXPECTED


def test_what_a_spreadsheet_or_a_chat_does_to_a_file_is_undone(load):
    text = "```csv\nquestion,answer,as_of,slice\nA?,12.0,21.03.2026,No answer.\n"
    text += "B?,12,3/21/2026,no-answer\n```"
    assert {(q.answer, q.as_of, q.slice) for q in load("q.csv", text)} == {
        ("12", "2026-03-21", "no-answer")
    }


def test_the_handbooks_own_file_is_such_a_file():
    assert load_labelled(DATA / "questions.jsonl").questions == load_questions()


def test_each_wrong_quote_is_reported_with_its_row_and_the_nearest_text(load):
    text = "question,document,quote\nA?,café.txt,The café sells stew.\n\nB?,,We sale daily!\n"
    with pytest.raises(InputError) as error:
        load("q.csv", text)
    first, second = str(error.value).split("row 4")
    assert "row 2" in first and "The nearest: The café sells soup." in first
    assert "The nearest: We sail daily. (in " in second


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("q.csv", "ask,answer\nA?,b\n", "no column named 'question'"),
        ("q.csv", "question,answer\n", "holds no questions"),
        ("q.csv", "question,answer\nA?,one, two\n", "row 2: has more cells"),
        ("q.csv", 'question,answer\nA?,"one\nB?,two\n', "line 2 has a"),
        ("q.csv", "question,answer\nA?,a\n,b\n", "row 3: has no question"),
        ("q.csv", "question,quote,quote\nA?,a,b\n", "two columns named 'quote'"),
        ("q.csv", "question,answer,Reference answer\nA?,a,b\n", "two columns named 'answer'"),
        ("q.csv", "question,as_of\nA?,01/02/2026\n", "row 2: as_of is '01/02/2026'"),
        ("q.csv", "id,question\n1,A?\n1,B?\n", "row 3: the id '1' is also on row 2"),
        ("q.csv", "question,document\nA?,sub/fery.md\n", "Is it sub/ferry.md?"),
        ("q.csv", "question,document,quote\nA?,ferry,sells soup\n", "It is in café.txt."),
        ("q.csv", "question,quote\nA?,We sail daily.\n", "is in café.txt and sub/ferry.md"),
        ("q.jsonl", '{"question": "A?"}\n{"question": }\n', "line 2: is not JSON"),
        ("q.jsonl", '{"question": ["A?"]}', "line 1: question should be one piece of text"),
        ("q.yaml", "- {question: A, evidence: [{file: ferry, quote: soup}]}", "is in café.txt."),
        ("q.jsonl", '{"format": 2}\n{"question": "A?"}', "is in format 2"),
        ("q.yaml", "- question: A?\n- question: b: c\n", "line 2: is not YAML"),
        ("q.yaml", "- A?\n", "line 1: should start with"),
        ("q.xlsx", "PK", "save the questions as"),
        ("q.json", '{"data": [{"title": "T"}]}', "article 1: is not SQuAD"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(load, name, text, message):
    with pytest.raises(InputError, match=name) as error:
        load(name, text)
    assert message in str(error.value)


def test_squad_offsets_are_mended_and_impossible_questions_have_no_answer(tmp_path):
    context = "It has 3 decks and 3 bars."
    answers = [{"text": "3", "answer_start": 17}, {"text": "3 bars", "answer_start": 19}]
    qas = [
        {"id": 7, "question": "How many bars? ", "answers": answers},
        {"id": "b", "question": "Who built it?", "answers": [], "is_impossible": True},
    ]
    path = tmp_path / "dev.json"
    path.write_bytes(
        json.dumps({"data": [{"paragraphs": [{"context": context, "qas": qas}]}]}).encode()
    )
    data = load_labelled(path)
    bars, builder = data.questions
    assert [document.text for document in data.documents] == [context]
    assert (bars.id, bars.answer, bars.evidence[0].start) == ("7", "3|3 bars", 19)
    assert (builder.slice, builder.evidence) == ("no-answer", ())
    with pytest.raises(InputError, match="leave out --docs"):
        load_labelled(path, tmp_path)


def test_a_beir_folder_keeps_its_grades_and_only_the_judged_queries(tmp_path):
    (tmp_path / "qrels").mkdir()
    (tmp_path / "corpus.jsonl").write_bytes(
        b'{"_id": 1, "title": "T", "text": "a"}\n{"_id": "d 2", "text": "b"}\n'
    )
    (tmp_path / "queries.jsonl").write_bytes(
        b'{"_id": "x", "text": "A?"}\n{"_id": "y", "text": "B?"}'
    )
    qrels = tmp_path / "qrels/test.tsv"
    qrels.write_bytes(b"query-id\tcorpus-id\tscore\r\nx\td 2\t2\r\nx\t1\t0\r\n")
    (question,) = load_labelled(tmp_path).questions
    assert question.evidence == (Evidence("d 2", "", grade=2),)
    for path in tmp_path, tmp_path / "corpus.jsonl":
        assert [document.id for document in load_documents(path)] == ["1", "d 2"]
    with pytest.raises(InputError, match="no split 'dev'. It has test"):
        load_labelled(tmp_path, split="dev")
    qrels.write_bytes(b"x\t1\t1\nx\t1\n")
    with pytest.raises(InputError, match="line 2: should be a query"):
        load_labelled(tmp_path)


def test_a_sample_is_the_same_every_time_and_an_unknown_slice_is_named():
    data = load_labelled(split="dev")
    sample = data.only(sample=9).questions
    assert sample == data.only(sample=9).questions != data.questions[:9]
    assert len(sample) == 9 and {question.split for question in sample} == {"dev"}
    with pytest.raises(InputError, match="no slice 'hard'. It has code, direct"):
        data.only(slice="hard")
