/* The request compiler: folds one job into an expression, and leaves a term over the slot table.
 * It refuses nothing: what it cannot express becomes an opaque part, or an unsure constant. */
#pragma once

#include "match/pairing.h"
#include "match/pattern.h"
#include "match/term.h"

/* A slot attribute for which the compiler is to use a term: "what if the slot had less?" */
struct supposition {
    const struct name *name;
    struct term *term;
};

enum { MAX_SUPPOSITIONS = 64 };

struct term *compile_expr(const struct pairing *pairing, const struct expr *expr,
                          struct standpoint standpoint);

struct term *compile_supposing(const struct pairing *pairing, const struct expr *expr,
                               struct standpoint standpoint, const struct supposition *suppositions,
                               size_t count);

/* A part of the attribute `owner`, as one tree or as a pattern. */
struct term *compile_part(const struct pairing *pairing, const struct name *owner,
                          const struct pattern *part, struct standpoint standpoint,
                          enum row_state rows);
