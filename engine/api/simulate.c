#include "haggle/simulate.h"

#include "api/call.h"
#include "base/guard.h"
#include "replay/run.h"

#include <stdlib.h>

struct owned_summary {
    haggle_simulation_summary summary;
    struct arena arena;
};

struct simulation_call {
    const haggle_simulation_options *options;
    struct run run;
    struct owned_summary *result;
};

static bool simulate(void *argument, haggle_error *error) {
    struct simulation_call *call = argument;
    call->result = calloc(1, sizeof *call->result);
    if (!call->result) {
        out_of_memory();
    }
    return run_simulation(&call->run, call->options, &call->result->arena, &call->result->summary,
                          error);
}

haggle_status haggle_simulate(const haggle_simulation_options *options,
                              haggle_simulation_summary **summary, haggle_error *error) {
    struct simulation_call call = {.options = options};
    const haggle_status status = api_call(simulate, &call, error);
    run_release(&call.run);
    *summary = (haggle_simulation_summary *)call.result;
    if (status != HAGGLE_OK) {
        haggle_simulation_summary_destroy(*summary);
        *summary = NULL;
    }
    return status;
}

void haggle_simulation_summary_destroy(haggle_simulation_summary *summary) {
    if (summary) {
        arena_release(&((struct owned_summary *)summary)->arena);
        free(summary);
    }
}
