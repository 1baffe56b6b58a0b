/* Replaces the words of any text, the same way wherever they stand. A word is a run of letters and
 * digits. Punctuation stays, so lists, paths, addresses and the levels of a group keep their shape,
 * and a name that policy builds or splits still equals what it did.
 *
 * Every word is replaced unless it is known to be harmless. Note all words and order all names
 * before the first replacement. */
#pragma once

#include "base/map.h"

enum word_class {
    WORD_ESSENTIAL = 1 << 0, /* matching gives it a meaning, so it always stays */
    WORD_TECHNICAL = 1 << 1, /* stays, unless it is also of the next two classes */
    WORD_IDENTITY = 1 << 2,  /* names a person, a group or a host */
    WORD_STEM = 1 << 3,      /* the letters that start such a name: `gpu` of `gpu07` */
};

struct piece;

struct pseudonyms {
    struct arena *arena;
    struct map classes, pieces, spellings;
    LIST(struct piece *) ordered;
    uint64_t issued[2]; /* for letters, and for digits */
    unsigned widths[2];
};

void pseudonyms_init(struct pseudonyms *names, struct arena *arena);

/* Puts each word of `text` in a class. */
void pseudonyms_note(struct pseudonyms *names, struct text text, enum word_class class);

/* Has names keep their order, which is by bytes unless `ignores_case`. `end` is the character that
 * follows the name when it is compared. Where two orders conflict, the first holds. */
void pseudonyms_order(struct pseudonyms *names, struct text name, char end, bool ignores_case);

/* Ends the noting and ordering. */
void pseudonyms_settle(struct pseudonyms *names);

void replace_words(struct pseudonyms *names, struct text text, struct text_buffer *out);

/* For attributes' names, which are mostly jargon: replaces only words of WORD_IDENTITY. */
void replace_identities(struct pseudonyms *names, struct text text, struct text_buffer *out);
