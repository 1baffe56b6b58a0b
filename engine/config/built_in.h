/* HTCondor's defaults and templates, which are compiled in from the two files in data/. */
#pragma once

#include "config/store.h"

/* The release that they come from, and that `if version` compares with. */
enum { HTCONDOR_MAJOR = 25, HTCONDOR_MINOR = 14, HTCONDOR_PATCH = 1 };

void built_in_load_defaults(struct config *config);

/* False if there is no such template. */
bool built_in_template(struct text category, struct text name, struct text *body);
bool built_in_has_category(struct text category);
