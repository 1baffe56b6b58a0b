#include "haggle/simulate.h"

#include "api/call.h"
#include "base/guard.h"
#include "replay/validation.h"

#include <stdlib.h>

struct owned_validation {
    haggle_validation validation;
    struct arena arena;
};

struct validation_call {
    const haggle_validation_options *options;
    struct validator validator;
    struct owned_validation *result;
};

static bool validate(void *argument, haggle_error *error) {
    struct validation_call *call = argument;
    call->result = calloc(1, sizeof *call->result);
    if (!call->result) {
        out_of_memory();
    }
    return validate_traces(&call->validator, call->options, &call->result->arena,
                           &call->result->validation, error);
}

haggle_status haggle_validate(const haggle_validation_options *options,
                              haggle_validation **validation, haggle_error *error) {
    struct validation_call call = {.options = options};
    const haggle_status status = api_call(validate, &call, error);
    validator_release(&call.validator);
    *validation = (haggle_validation *)call.result;
    if (status != HAGGLE_OK) {
        haggle_validation_destroy(*validation);
        *validation = NULL;
    }
    return status;
}

void haggle_validation_destroy(haggle_validation *validation) {
    if (validation) {
        arena_release(&((struct owned_validation *)validation)->arena);
        free(validation);
    }
}
