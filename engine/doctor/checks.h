/* One check for each kind of finding. */
#pragma once

#include "doctor/exam.h"

/* The findings are made in `arena`. */
bool run_checks(struct exam *exam, struct arena *arena, haggle_findings *findings);

/* Fails only if a knob that it reads is malformed. */
typedef bool pool_check(struct exam *exam, struct draft *draft);

pool_check check_never_matches, check_misspelt_request, check_unchecked_request,
    check_oversized_claim, check_start_never_true, check_flat_slot_weight, check_one_job_a_cycle,
    check_quota_overrun, check_startd_knob_unused, check_stranded_capacity,
    check_autocluster_explosion;

/* What more than one check needs to know. */

/* Whether the request could not match even in a drained pool. */
bool request_is_hopeless(const struct exam *exam, const struct request *request);

/* The request, such as RequestCpus, of which `name` is a slip of the pen; or NULL. */
const struct name *intended_request(const struct exam *exam, const struct name *name);

/* Whether the slot's START has `is defined` in it, which does not mean what it says. */
bool start_tests_defined(const struct exam *exam, const struct examined_slot *slot);

/* What the negotiator charges for a slot with this ad. */
double charged_weight(const struct exam *exam, const struct ad *slot);
