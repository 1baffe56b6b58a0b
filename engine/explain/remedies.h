/* Edits that might start a job. None is reported before a rerun has shown that it does. */
#pragma once

#include "explain/variant.h"

/* Each adds edits after which some free slot fits the job, or returns false if it finds none. */
typedef bool fitting_remedy(struct job_case *job_case, edit_list *edits);

fitting_remedy by_partitioning, by_asking_for_less, by_dropping_a_clause, by_relaxing_a_slot,
    by_draining;

/* Adds all that could get the job ahead in line, each at its most generous, the most invasive
 * first. Fails if a knob is malformed. */
bool add_precedence(struct job_case *job_case, edit_list *edits, haggle_error *error);
