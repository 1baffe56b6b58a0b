/* The gate's verdicts for people, for a pull request, and for programs. */
#pragma once

#include "gate/judge.h"

struct report_form {
    const char *name;
    void (*print)(struct arena *arena, const judgement_list *judgements);
};

/* NULL if there is none of that name. */
const struct report_form *report_form_named(const char *name);

size_t count_verdicts(const judgement_list *judgements, enum verdict verdict);
