#include "haggle/classad.h"

#include "api/call.h"
#include "base/error.h"
#include "classad/ad_text.h"
#include "classad/eval.h"
#include "classad/print.h"
#include "classad/user_map.h"

/* Both handles live in their own arena. */

struct haggle_ad {
    struct arena arena;
    struct record_ad record;
};

struct haggle_evaluator {
    struct arena arena;   /* also holds the maps */
    struct arena scratch; /* the last expression, and the text of its value */
    struct user_maps maps;
    struct eval_world world;
    struct evaluator *evaluator;
};

static bool fail_to_parse(haggle_error *error, struct text text, const struct parse_error *cause) {
    long line = 1;
    size_t line_start = 0;
    for (size_t i = 0; i < cause->offset; i++) {
        if (text.data[i] == '\n') {
            line++;
            line_start = i + 1;
        }
    }
    return fail(error, NULL, line, "%s (column %zu)", cause->message,
                cause->offset - line_start + 1);
}

struct ad_request {
    struct text text;
    haggle_ad *ad;
};

static bool read_ad(void *argument, haggle_error *error) {
    struct ad_request *request = argument;
    struct arena arena = {0};
    haggle_ad *ad = request->ad = ARENA_NEW(&arena, haggle_ad);
    ad->arena = arena;
    struct parse_error cause;
    ad->record = record_ad(parse_ad(&ad->arena, request->text, &cause));
    return ad->record.record || fail_to_parse(error, request->text, &cause);
}

haggle_status haggle_ad_parse(const char *text, size_t size, haggle_ad **ad, haggle_error *error) {
    struct ad_request request = {{text, size}, NULL};
    const haggle_status status = api_call(read_ad, &request, error);
    if (status != HAGGLE_OK) {
        haggle_ad_destroy(request.ad);
    }
    *ad = status == HAGGLE_OK ? request.ad : NULL;
    return status;
}

void haggle_ad_destroy(haggle_ad *ad) {
    if (ad) {
        arena_release(&ad->arena);
    }
}

static bool create_evaluator(void *argument, haggle_error *error) {
    (void)error;
    struct arena arena = {0};
    haggle_evaluator *handle = *(haggle_evaluator **)argument = ARENA_NEW(&arena, haggle_evaluator);
    handle->arena = arena;
    handle->world.user_maps = &handle->maps;
    handle->evaluator = evaluator_create(&handle->world);
    return true;
}

haggle_status haggle_evaluator_create(uint64_t seed, haggle_evaluator **evaluator,
                                      haggle_error *error) {
    haggle_evaluator *handle = NULL;
    const haggle_status status = api_call(create_evaluator, &handle, error);
    if (status == HAGGLE_OK) {
        evaluator_seed(handle->evaluator, seed);
    } else {
        haggle_evaluator_destroy(handle);
    }
    *evaluator = status == HAGGLE_OK ? handle : NULL;
    return status;
}

void haggle_evaluator_destroy(haggle_evaluator *evaluator) {
    if (evaluator) {
        evaluator_destroy(evaluator->evaluator);
        arena_release(&evaluator->scratch);
        arena_release(&evaluator->arena);
    }
}

struct map_request {
    haggle_evaluator *handle;
    struct text name, text;
};

static bool add_map(void *argument, haggle_error *error) {
    const struct map_request *request = argument;
    return user_maps_add(&request->handle->maps, &request->handle->arena, request->name,
                         request->text, NULL, error);
}

haggle_status haggle_evaluator_add_map(haggle_evaluator *evaluator, const char *name,
                                       const char *text, size_t size, haggle_error *error) {
    return api_call(add_map, &(struct map_request){evaluator, text_of(name), {text, size}}, error);
}

const char *haggle_type_name(haggle_type type) {
    static const char *const names[] = {
        [HAGGLE_TYPE_UNDEFINED] = "undefined", [HAGGLE_TYPE_ERROR] = "error",
        [HAGGLE_TYPE_BOOLEAN] = "boolean",     [HAGGLE_TYPE_INTEGER] = "integer",
        [HAGGLE_TYPE_REAL] = "real",           [HAGGLE_TYPE_STRING] = "string",
        [HAGGLE_TYPE_ABSTIME] = "abstime",     [HAGGLE_TYPE_RELTIME] = "reltime",
        [HAGGLE_TYPE_LIST] = "list",           [HAGGLE_TYPE_CLASSAD] = "classad",
    };
    return (size_t)type < COUNT_OF(names) ? names[type] : "unknown";
}

static haggle_value public_value(struct arena *arena, struct value value) {
    switch (value.type) {
    case VALUE_UNDEFINED:
        return (haggle_value){.type = HAGGLE_TYPE_UNDEFINED};
    case VALUE_BOOLEAN:
        return (haggle_value){.type = HAGGLE_TYPE_BOOLEAN, .boolean = value.boolean};
    case VALUE_INTEGER:
        return (haggle_value){.type = HAGGLE_TYPE_INTEGER, .integer = value.integer};
    case VALUE_REAL:
        return (haggle_value){.type = HAGGLE_TYPE_REAL, .real = value.real};
    case VALUE_STRING:
        return (haggle_value){.type = HAGGLE_TYPE_STRING,
                              .string = text_copy(arena, value.string).data};
    case VALUE_ABSTIME:
        return (haggle_value){.type = HAGGLE_TYPE_ABSTIME, .integer = value.abstime.seconds};
    case VALUE_RELTIME:
        return (haggle_value){.type = HAGGLE_TYPE_RELTIME, .real = value.real};
    case VALUE_LIST:
        return (haggle_value){.type = HAGGLE_TYPE_LIST};
    case VALUE_AD:
        return (haggle_value){.type = HAGGLE_TYPE_CLASSAD};
    default:
        return (haggle_value){.type = HAGGLE_TYPE_ERROR};
    }
}

struct eval_request {
    haggle_evaluator *handle;
    struct text expression;
    const haggle_eval_context *context;
    haggle_value *value;
};

static bool answer(void *argument, haggle_error *error) {
    const struct eval_request *request = argument;
    const haggle_eval_context *context = request->context;
    haggle_evaluator *handle = request->handle;
    arena_rewind(&handle->scratch, (struct arena_mark){0});
    struct parse_error cause;
    const struct expr *expr =
        parse_expression(&handle->scratch, request->expression, SYNTAX_OLD, &cause);
    if (!expr) {
        return fail_to_parse(error, request->expression, &cause);
    }
    const struct overlay_ad empty = overlay_ad(NULL, NULL, 0);
    const struct ad_pair pair = {.my = context->my ? &context->my->record.ad : &empty.ad,
                                 .target = context->target ? &context->target->record.ad : NULL};
    handle->world.now = context->now;
    const struct value value = evaluate(handle->evaluator, expr, pair);

    struct text_buffer text = {.arena = &handle->scratch};
    print_value(&text, value, SYNTAX_OLD);
    *request->value = public_value(&handle->scratch, value);
    request->value->text = buffer_text(&text).data;
    request->value->aborted = evaluator_aborted(handle->evaluator);
    return true;
}

haggle_status haggle_evaluate(haggle_evaluator *evaluator, const char *expression,
                              const haggle_eval_context *context, haggle_value *value,
                              haggle_error *error) {
    return api_call(answer, &(struct eval_request){evaluator, text_of(expression), context, value},
                    error);
}
