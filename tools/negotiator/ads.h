/* The ads in which the daemon describes itself and its accounts. None holds a secret. */
#pragma once

#include "daemon.h"
#include "usage/report.h"

/* Without an address, if the daemon has none yet. */
struct wire_ad negotiator_ad(struct daemon *daemon, struct arena *arena);

struct wire_ad ad_of_report(struct arena *arena, const struct report_ad *report);

/* Such as `$CondorPlatform: X86_64-Debian_12 $`. */
struct text platform_text(struct daemon *daemon, struct arena *arena);

/* Whether the expression is true of the ad. */
bool daemon_holds(struct daemon *daemon, const struct expr *condition, const struct wire_ad *ad);
