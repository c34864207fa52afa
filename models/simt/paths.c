/* Divergence: a warp runs one path at a time, and paths that come to the same word join. */
#include "models/simt/state.h"

static void set_aside(aic_warp *warp, aic_thread_path path) {
    for (aic_thread_path *other = warp->others; other < warp->others + warp->other_count; other++) {
        if (other->word == path.word && other->depth == path.depth && other->turn == path.turn &&
            other->is_at_barrier == path.is_at_barrier) {
            other->lanes |= path.lanes;
            return;
        }
    }
    warp->others[warp->other_count++] = path;
}

void aic_divert(aic_threads *threads, aic_warp *warp, aic_lanes_mask lanes, uint32_t word,
                int depth_change) {
    aic_flow *flow = &threads->job.grid->flow;
    aic_calls *calls = threads->job.scalar->calls;
    aic_thread_path path = warp->path;
    aic_flow_explore(flow, word);
    const aic_word_facts *facts = &flow->words[word];
    bool comes_round = !depth_change && facts->next_pass && facts->turn <= path.turn;
    if (depth_change > 0)
        path.context = aic_calls_enter(calls, aic_path_site(&path));
    else if (depth_change < 0 && path.context != threads->job.op->site.context)
        path.context = aic_calls_caller(calls, path.context).context;
    path.word = word;
    path.lanes = lanes;
    path.depth += depth_change;
    path.turn = comes_round ? facts->next_pass : facts->turn;
    warp->path.lanes &= ~lanes;
    set_aside(warp, path);
}

void aic_park_at_barrier(aic_warp *warp) {
    warp->path.is_at_barrier = true;
    set_aside(warp, warp->path);
    warp->path.lanes = 0;
}

static bool comes_before(const aic_thread_path *a, const aic_thread_path *b) {
    return a->depth != b->depth ? a->depth > b->depth : a->turn < b->turn;
}

void aic_choose_path(aic_warp *warp) {
    aic_thread_path *first = NULL;
    for (aic_thread_path *other = warp->others; other < warp->others + warp->other_count; other++)
        if (!other->is_at_barrier && (!first || comes_before(other, first)))
            first = other;
    if (!first)
        return;
    warp->path = *first;
    *first = warp->others[--warp->other_count];
}

void aic_leave_barrier(const aic_threads *threads, aic_warp *warp) {
    for (aic_thread_path *path = warp->others; path < warp->others + warp->other_count; path++) {
        path->is_at_barrier = false;
        path->word = aic_word_after(threads->job.scalar->program, path->word);
        path->turn = threads->job.grid->flow.words[path->word].turn;
    }
    aic_choose_path(warp);
}
