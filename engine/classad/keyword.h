/* The names that the language resolves itself. The parser classifies each reference once, so that
 * the evaluator compares no strings to find MY or TARGET. */
#pragma once

#include "base/text.h"

enum keyword {
    KEYWORD_NONE,
    /* These stand for an ad. */
    KEYWORD_MY,
    KEYWORD_SELF,
    KEYWORD_PARENT,
    KEYWORD_ROOT,
    KEYWORD_TOPLEVEL,
    KEYWORD_TARGET,
    KEYWORD_OTHER,
    KEYWORD_AD,
    KEYWORD_LEFT,
    KEYWORD_RIGHT,
    KEYWORD_LEFT_CONTEXT,
    KEYWORD_RIGHT_CONTEXT,
    /* These stand for an expression. */
    KEYWORD_CURRENT_TIME,
    KEYWORD_SYMMETRIC_MATCH,
    KEYWORD_LEFT_MATCHES_RIGHT,
    KEYWORD_RIGHT_MATCHES_LEFT,
    KEYWORD_LEFT_RANK_VALUE,
    KEYWORD_RIGHT_RANK_VALUE,
};

enum keyword keyword_of(struct text name);

static inline bool keyword_is_ad(enum keyword keyword) {
    return keyword != KEYWORD_NONE && keyword < KEYWORD_CURRENT_TIME;
}

static inline bool keyword_is_target(enum keyword keyword) {
    return keyword == KEYWORD_TARGET || keyword == KEYWORD_OTHER;
}
