/* What this process takes of its machine. */
#pragma once

#include <stdint.h>

struct process_usage {
    int64_t image_bytes, resident_bytes; /* 0 if /proc is not mounted */
    double processor_seconds;
};

struct process_usage process_usage(void);
