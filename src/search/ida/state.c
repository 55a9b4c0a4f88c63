#include "search/ida/state.h"

void ida_state_write(const IdaState *state, const Pieces *pieces, Buffer *out) {
    plan_write(&state->plan, out);
    buffer_add_u32(out, state->bound);
    buffer_add_u32(out, state->reserve);
    buffer_add_u64(out, state->iteration_expanded);
    buffer_add_u64(out, state->iteration_generated);
    buffer_add_u64(out, state->pass_generated);
    buffer_add_u64(out, state->last_nodes);
    buffer_add_u64(out, state->forecast);
    pieces_write(pieces, out);
}

void ida_state_read(IdaState *state, Pieces *pieces, Cursor *in) {
    plan_read(&state->plan, in);
    state->bound = cursor_u32(in);
    state->reserve = cursor_u32(in);
    state->iteration_expanded = cursor_u64(in);
    state->iteration_generated = cursor_u64(in);
    state->pass_generated = cursor_u64(in);
    state->last_nodes = cursor_u64(in);
    state->forecast = cursor_u64(in);
    pieces_read(pieces, in);
    in->failed |= state->reserve > state->bound;
}
