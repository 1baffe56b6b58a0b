/* Counts, over all threads and libraries, the calls that take a lock or may.
 *
 * The C library's own locks cannot be interposed. The allocator's is the one that matching could
 * meet, so allocations are counted too. */
#pragma once

struct lock_counts {
    unsigned long locks, allocations;
};

/* Since the last call. */
struct lock_counts take_lock_counts(void);
