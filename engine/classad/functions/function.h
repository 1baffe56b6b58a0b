/* What the built-in functions share. Each file of this folder ends with the table of its own. */
#pragma once

#include "classad/evaluator.h"

enum { MOST_EAGER_ARGUMENTS = 4, ANY_NUMBER = INT32_MAX };

struct call {
    struct evaluator *evaluator;
    struct arena *arena; /* scratch */
    int variant;
    uint32_t count;
    const struct expr *const *trees;
    struct value arguments[MOST_EAGER_ARGUMENTS]; /* not set for a FUNCTION_LAZY */
};

enum function_flag {
    FUNCTION_LAZY = 1 << 0,            /* it evaluates its arguments itself */
    FUNCTION_STRICT = 1 << 1,          /* any `error`, or else any `undefined`, is the result */
    FUNCTION_RECOVERS = 1 << 2,        /* an argument that aborts is merely `error` */
    FUNCTION_TAKES_REFERENCE = 1 << 3, /* a name as first argument stands for the tree it holds */
    FUNCTION_DEFAULTS_TO_NOW = 1 << 4, /* it reads the clock if it has no arguments */
};

struct function {
    const char *name; /* NULL ends a table */
    struct value (*run)(const struct call *call);
    uint32_t fewest, most; /* arguments; any other number gives `error` */
    int variant;           /* tells apart the functions that share `run` */
    unsigned flags;        /* enum function_flag */
    unsigned traits;       /* enum expr_trait */
};

/* For a table: FUNCTION("name", run, fewest, most, .variant = ...). */
#define FUNCTION(name_, run_, fewest_, ...)                                                        \
    { .name = (name_), .run = (run_), .fewest = (fewest_), .most = __VA_ARGS__ }

extern const struct function argument_functions[], control_functions[], list_functions[],
    number_functions[], pattern_functions[], pool_functions[], string_functions[],
    string_list_functions[], time_functions[], type_functions[];

/* NULL if there is none. */
const struct function *function_named(struct text name);

static inline bool call_has_flag(const struct expr *expr, enum function_flag flag) {
    return expr->kind == EXPR_CALL && expr->function && expr->function->flags & flag;
}

/* Whether the child may be evaluated in an ad other than the one that holds it. */
static inline bool child_travels(const struct expr *expr, uint32_t child) {
    return expr->kind == EXPR_LIST || expr->kind == EXPR_RECORD ||
           (child == 0 && call_has_flag(expr, FUNCTION_TAKES_REFERENCE));
}

/* Whether this node is itself the source of a TRAIT_RESCOPES. */
bool call_rescopes(const struct expr *expr);

/* Those of a call itself, without its arguments'. */
unsigned call_traits(const struct expr *call);

struct value eval_call(struct evaluator *evaluator, const struct expr *expr);

/* Helpers for the functions. */

static inline bool is_exceptional(struct value value) {
    return value.type == VALUE_UNDEFINED || value.type == VALUE_ERROR;
}

/* The result for an argument of the wrong type, where `undefined` passes through. */
static inline struct value undefined_or_error(struct value argument) {
    return argument.type == VALUE_UNDEFINED ? argument : value_error();
}

bool all_strings(const struct call *call);

/* The optional string at that position. */
static inline struct text string_or(const struct call *call, uint32_t index,
                                    struct text otherwise) {
    return index < call->count && call->arguments[index].type == VALUE_STRING
               ? call->arguments[index].string
               : otherwise;
}

/* As real() and int(); false where those give `undefined` or `error`. */
bool convert_to_real(struct arena *scratch, struct value value, double *real);
bool convert_to_integer(struct arena *scratch, struct value value, int64_t *integer);

/* Adds to a string that could grow without bound. False, and an abort, if the steps run out. */
bool append_paid(const struct call *call, struct text_buffer *buffer, struct text text);

/* Start one as `{.arena = call->arena}`. */
struct list_builder {
    struct arena *arena;
    LIST(const struct expr *) items;
};

void list_add_string(struct list_builder *list, struct text string);
struct value list_finish(const struct list_builder *list, const struct scope *scope);

/* The items of a string list, taken one by one and without allocation. */
struct item_reader {
    struct text rest;
    uint64_t separators[4]; /* a bit for each byte */
    bool trims;             /* white space around an item is not part of it */
};

struct item_reader read_items(struct text list, struct text separators);

/* Skips empty items. False when none is left. */
bool next_item(struct item_reader *reader, struct text *item);
