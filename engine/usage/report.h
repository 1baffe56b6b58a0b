/* What condor_userprio reads, as attributes ready for the wire. Results are in `arena`. */
#pragma once

#include "usage/books.h"

struct report_attribute {
    struct text name;
    struct text value; /* an expression in the old ClassAd syntax */
};

struct report_ad {
    LIST(struct report_attribute) attributes;
};

struct report_ads {
    LIST(struct report_ad) ads;
};

/* For UPDATE_ACCOUNTING_AD: every group, and each submitter that has had a slot and either used
 * one within a day or has a share (`allotment`). The caller adds MyType and NegotiatorName. */
struct report_ads report_for_collector(struct books *books, struct arena *arena);

/* For QUERY_ACCOUNTING_ADS: every customer. The caller applies constraint, projection and limit. */
struct report_ads report_customers(struct books *books, struct arena *arena);

/* For GET_PRIORITY and GET_PRIORITY_ROLLUP. */
struct report_ad report_priorities(struct books *books, struct arena *arena, bool rolls_up);

/* For GET_RESLIST. */
struct report_ad report_resources(struct books *books, struct arena *arena, struct text customer);
