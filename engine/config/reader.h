/* Carrying out statements: assignments, `@=` blocks, `use`, `include`, `error` and `warning`. */
#pragma once

#include "config/store.h"

/* Of files within files. The templates cannot nest without end. */
enum { MAX_SOURCE_DEPTH = 20 };

/* `file` is in the configuration's arena. `depth` counts the sources that led to this one. */
bool read_statements(struct config *config, struct text text, const char *file, unsigned depth,
                     haggle_error *error);

/* As `use category : templates` at that place. */
bool read_templates(struct config *config, struct text category, struct text templates,
                    struct place place, unsigned depth, haggle_error *error);

/* As `name = value` at that place. */
bool read_assignment(struct config *config, struct text name, struct text value, struct place place,
                     haggle_error *error);
