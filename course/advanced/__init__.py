"""What Parts 3 and 4 build, one idea a file. Models and searches arrive as plain functions."""

import inspect

from course.advanced.agent import BAD_CALL, agent_loop, next_call, read_tool_call, search_result
from course.advanced.citing import lora_forward, mask_prompt, raft_example
from course.advanced.conversation import (
    follow_up_prompt,
    recent_turns,
    rival_readings,
    share_kept,
    standalone_question,
    with_temperature,
)
from course.advanced.corrective import (
    compress_context,
    corrected_passages,
    grade_retrieval,
    self_reflect,
    sentence_strips,
)
from course.advanced.entity_extraction import (
    mentions,
    read_relations,
    split_relations,
    triple_verdict,
    write_relations,
)
from course.advanced.fine_tuning import clash_free_batches, contrastive_loss, prompt_cost
from course.advanced.freshness import page_stamp, plan_reindex, swap_steps
from course.advanced.graph import (
    entity_graph,
    find_communities,
    graph_leads,
    merge_leads,
    one_from_each,
    summarise_community,
    walk_graph,
)
from course.advanced.guardrails import passes_luhn, redact_spans, screen_passage, top_permitted
from course.advanced.images import boxes_to_lines, label_bars, mix_in_pictures, two_tower_loss
from course.advanced.monitoring import cache_scope, cached_reply, drift_between
from course.advanced.multi_hop import bridge_names, capitalised_runs, joint_coverage, rank_chains
from course.advanced.multilingual import (
    character_terms,
    chinese_sentences,
    script_runs,
    translation_accuracy,
    write_translation,
)
from course.advanced.rewriting import (
    best_of_wordings,
    few_shot,
    parse_rewrites,
    rag_fusion,
    write_hypothetical,
    write_rewrites,
    write_step_back,
)
from course.advanced.serving import backoff_waits, queue_waits, user_for
from course.advanced.tables_and_code import (
    function_lines,
    route_by_examples,
    run_sql,
    same_rows,
    sql_in,
)
from course.advanced.vector_indexes import (
    build_hnsw,
    distance_from,
    product_quantize,
    scalar_quantize,
    search_hnsw,
    spread_links,
    walk_layer,
)

# Each name imported above is public.
__all__ = [name for name in dir() if name[0] != "_" and not inspect.ismodule(globals()[name])]
