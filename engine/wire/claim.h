/* Claim ids and capabilities: `ID#[Name=value;...]KEY`. Only the ID may be shown. */
#pragma once

#include "base/text.h"

/* These borrow from the claim. */
struct claim {
    struct text id;
    struct text policy; /* between the brackets */
    struct text key;
};

/* False if it has no `#`. */
bool claim_parse(struct text text, struct claim *claim);

/* The part that may be logged; empty if there is none. */
struct text claim_public_part(struct text text);
