"""What the lessons build, one idea a file. Nothing here reads a file or loads a model."""

import inspect

from course.rag.answer_metrics import answer_relevance, cohens_kappa, correctness, faithfulness
from course.rag.bm25 import (
    STOP_WORDS,
    KeywordIndex,
    analyze,
    bm25_score,
    idf,
    inverted_index,
    stem,
    tokenize,
)
from course.rag.chunk_context import (
    contextualize,
    first_tokens,
    late_chunks,
    semantic_breaks,
    to_parents,
)
from course.rag.chunking import paragraphs, stitch
from course.rag.cleaning import clean_text, row_as_text
from course.rag.diagnosis import citation_accuracy, context_scores, diagnose
from course.rag.end_to_end import answer_or_abstain, find_passages, supported_claims
from course.rag.hybrid import best_first, is_visible, reciprocal_rank_fusion, score_fusion
from course.rag.metrics import (
    Interval,
    bootstrap_interval,
    by_slice,
    evidence_ids,
    evidence_recall,
    gain,
    has_phrase,
    recall_at_k,
    reciprocal_rank,
    states_the_facts,
)
from course.rag.naive_rag import best_passages, first_prompt, word_overlap, words
from course.rag.prompting import (
    ANSWER_FIRST,
    RULES,
    WAY_OUT,
    as_source,
    best_at_edges,
    chat,
    cited_prompt,
    pack_passages,
    parse_citations,
)
from course.rag.ranking_metrics import (
    gains_by_question,
    ndcg_at_k,
    paired_bootstrap,
    precision_at_k,
)
from course.rag.reranking import (
    best_families,
    maxsim,
    mmr,
    rerank,
    select_excerpts,
    select_sentences,
)
from course.rag.splitting import (
    fixed_spans,
    heading_spans,
    merge_pieces,
    recursive_split,
    sentence_spans,
    split_after,
    split_claims,
)
from course.rag.units import under_heading, units_in
from course.rag.vectors import above_floor, cosine_similarity, mean_pool, normalize, pca, top_k
from course.rag.verifying import reason_to_abstain, supporting_source

# Each name imported above is public.
__all__ = [name for name in dir() if name[0] != "_" and not inspect.ismodule(globals()[name])]
