/* Keeping the books in step with a cycle. */
#pragma once

#include "live/pool.h"

/* Tells the books who has which slot, and gives the source their standings. */
void accounting_begin(struct pool *pool);

void accounting_book(struct pool *pool, const struct match *match);

/* Notes the cycle's shares and quotas, and saves the books. A failure is logged. */
void accounting_end(struct pool *pool);

/* Gives the source a copy of the standings, which other tasks may change during the cycle. */
void pool_take_standings(struct pool *pool, struct books *books);
