/* The names that an expression needs from outside its ad. */
#pragma once

#include "classad/eval.h"

/* Follows references within `ad`, and visits each name that is left for the other ad, without its
 * `TARGET.`, possibly more than once. These are the negotiator's significant attributes (HTCondor's
 * GetExternalReferences with full names, then TrimReferenceNames). A name's text lasts for the
 * call. */
void visit_external_names(struct evaluator *evaluator, const struct expr *expr, const struct ad *ad,
                          void (*visit)(void *context, const struct name *name), void *context);
