/* A live pool's accountant: usage, the record of who has which slot, and Accountantnew.log. For one
 * thread, under a guard (base/guard.h). A cycle goes:
 *
 *     books_begin_survey(); books_survey() for each slot; books_end_survey()
 *     usage_standings(books_usage(books)), and the cycle, with books_match() for each match
 *     fill in each customer's `allotment`; books_save()
 */
#pragma once

#include "usage/change.h"

struct books;

enum books_mode {
    BOOKS_OWNED,    /* creates the file if there is none, and keeps it up to date */
    BOOKS_READ_ONLY /* for shadow mode: reads the file once and never writes */
};

/* NULL if there is no memory. Call books_open() next. */
struct books *books_create(void);
void books_destroy(struct books *books);

/* Reads ACCOUNTANT_DATABASE_FILE, or $(SPOOL)/Accountantnew.log, and brings priorities up to `now`.
 * Borrows `settings`. Fails on a malformed knob or a file that is corrupt or cannot be read. It
 * writes nothing, so a full disk does not stop it; the first books_save() compacts the file. */
bool books_open(struct books *books, const struct settings *settings, enum books_mode mode,
                int64_t now, haggle_error *error);

/* Where an unfinished last transaction or line began, which was dropped; 0 if there was none. */
long books_unfinished_line(const struct books *books);

/* The old settings may go once this has succeeded. As in HTCondor, the file stays the same. */
bool books_reconfigure(struct books *books, const struct settings *settings, haggle_error *error);

struct usage *books_usage(struct books *books);

/* Writes all that has changed as one transaction, waits for the disk, and compacts the file if it
 * is due. After a failure the file is as it was and valid, and the next call tries again. */
bool books_save(struct books *books, haggle_error *error);

/* Durable if it returns true; refused and undone if not. */
bool books_change(struct books *books, const struct change *change, int64_t now,
                  haggle_error *error);

/* All of its texts are copied. */
struct slot_use {
    struct text name, address; /* Name and StartdIpAddr */
    struct text customer;      /* a claimed slot's AccountingGroup, else its RemoteUser */
    double weight;             /* as for usage_hold() */
    struct text limits;        /* concurrency limits in use, as a list; may be empty */
};

void books_begin_survey(struct books *books);

/* For each slot that is charged for: Claimed or Preempting, and not discounted as suspended. */
void books_survey(struct books *books, const struct slot_use *slot);

/* For each slot in the state Matched. Returns the concurrency limits of the job that it was matched
 * with, which its ad does not show yet; they last until the next survey. */
struct text books_survey_matched(struct books *books, struct text name, struct text address);

/* Forgets the other slots, and does usage_begin_cycle(). */
void books_end_survey(struct books *books, int64_t now);

/* `is_carved`: under a consumption policy, where one slot has many matches. */
void books_match(struct books *books, const struct slot_use *match, bool is_carved, int64_t now);
