/* The macro functions: $ENV(), $INT(), $CHOICE(), $Fnx() and the rest. */
#pragma once

#include "config/expand.h"

/* The result may be a part of the macro's own body. */
bool call_macro_function(struct expansion *expansion, const struct macro *macro,
                         struct text *result);

/* The part of `path` that the flags of a $F() select: those that follow the F. */
struct text path_part(struct arena *arena, struct text path, struct text flags);
