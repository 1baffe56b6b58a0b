/* The negotiator's built-in expressions. */
#pragma once

#include "policy/state.h"

/* For text of our own, which always parses. */
const struct expr *parse_builtin(struct arena *arena, const char *text);

void vocabulary_init(struct vocabulary *words, struct arena *arena);
