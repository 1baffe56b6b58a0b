#include "api/call.h"

#include "base/error.h"
#include "base/guard.h"

#include <errno.h>
#include <stddef.h>

struct call {
    bool (*task)(void *argument, haggle_error *error);
    void *argument;
    haggle_error *error;
    bool succeeded;
};

static void run(void *argument) {
    struct call *call = argument;
    call->succeeded = call->task(call->argument, call->error);
}

haggle_status api_call(bool (*task)(void *argument, haggle_error *error), void *argument,
                       haggle_error *error) {
    haggle_error unwanted;
    struct call call = {task, argument, error ? error : &unwanted, false};
    if (!guarded(run, &call)) {
        fail_system(call.error, NULL, "continue", ENOMEM);
    }
    return call.succeeded ? HAGGLE_OK : call.error->status;
}

const char *haggle_version(void) {
    return HAGGLE_VERSION;
}
