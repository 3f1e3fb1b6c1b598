"""What the lessons build, one idea a file. Nothing here reads a file or loads a model."""

from course.rag.answer_metrics import answer_relevance, cohens_kappa, correctness, faithfulness
from course.rag.assembling import answer_or_abstain, find_passages, supported_claims
from course.rag.bm25 import KeywordIndex, bm25_score, idf, inverted_index, tokenize
from course.rag.chunking import paragraphs
from course.rag.citations import parse_citations
from course.rag.cleaning import clean_text, row_as_text
from course.rag.dense import above_floor, normalize, top_k
from course.rag.diagnosis import citation_accuracy, context_scores, diagnose
from course.rag.filters import is_visible
from course.rag.fusion import best_first, reciprocal_rank_fusion, score_fusion
from course.rag.grid import gains_by_question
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
from course.rag.overlap import best_passages, first_prompt, word_overlap, words
from course.rag.prompting import (
    ANSWER_FIRST,
    RULES,
    WAY_OUT,
    as_source,
    best_at_edges,
    chat,
    cited_prompt,
    pack_passages,
)
from course.rag.ranking_metrics import ndcg_at_k, paired_bootstrap, precision_at_k
from course.rag.reading import first_tokens, stitch
from course.rag.reranking import maxsim, mmr, rerank
from course.rag.selecting import best_families, select_excerpts, select_sentences
from course.rag.semantic import semantic_breaks
from course.rag.sentences import sentence_spans, split_claims
from course.rag.splitting import (
    fixed_spans,
    heading_spans,
    merge_pieces,
    recursive_split,
    split_after,
)
from course.rag.surroundings import contextualize, late_chunks, to_parents
from course.rag.terms import STOP_WORDS, analyze, stem
from course.rag.units import under_heading, units_in
from course.rag.vectors import cosine_similarity, mean_pool, pca
from course.rag.verifying import reason_to_abstain, supporting_source

__all__ = [
    "ANSWER_FIRST",
    "RULES",
    "STOP_WORDS",
    "WAY_OUT",
    "Interval",
    "KeywordIndex",
    "above_floor",
    "analyze",
    "answer_or_abstain",
    "answer_relevance",
    "as_source",
    "best_at_edges",
    "best_families",
    "best_first",
    "best_passages",
    "bm25_score",
    "bootstrap_interval",
    "by_slice",
    "chat",
    "citation_accuracy",
    "cited_prompt",
    "clean_text",
    "cohens_kappa",
    "context_scores",
    "contextualize",
    "correctness",
    "cosine_similarity",
    "diagnose",
    "evidence_ids",
    "evidence_recall",
    "faithfulness",
    "find_passages",
    "first_prompt",
    "first_tokens",
    "fixed_spans",
    "gain",
    "gains_by_question",
    "has_phrase",
    "heading_spans",
    "idf",
    "inverted_index",
    "is_visible",
    "late_chunks",
    "maxsim",
    "mean_pool",
    "merge_pieces",
    "mmr",
    "ndcg_at_k",
    "normalize",
    "pack_passages",
    "paired_bootstrap",
    "paragraphs",
    "parse_citations",
    "pca",
    "precision_at_k",
    "reason_to_abstain",
    "recall_at_k",
    "reciprocal_rank",
    "reciprocal_rank_fusion",
    "recursive_split",
    "rerank",
    "row_as_text",
    "score_fusion",
    "select_excerpts",
    "select_sentences",
    "semantic_breaks",
    "sentence_spans",
    "split_after",
    "split_claims",
    "states_the_facts",
    "stem",
    "stitch",
    "supported_claims",
    "supporting_source",
    "to_parents",
    "tokenize",
    "top_k",
    "under_heading",
    "units_in",
    "word_overlap",
    "words",
]
