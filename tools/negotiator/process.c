#include "process.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

struct process_usage process_usage(void) {
    struct process_usage usage = {.processor_seconds = (double)clock() / CLOCKS_PER_SEC};
    char line[128], *rest;
    FILE *file = fopen("/proc/self/statm", "re");
    if (file && fgets(line, sizeof line, file)) {
        usage.image_bytes = strtoll(line, &rest, 10) * getpagesize();
        usage.resident_bytes = strtoll(rest, NULL, 10) * getpagesize();
    }
    if (file) {
        fclose(file);
    }
    return usage;
}
