#include "machine.h"

#include "base/workers.h"
#include "harness.h"

#include <stdio.h>
#include <sys/utsname.h>

unsigned usable_processors(void) {
    struct workers *workers = workers_create(0, NULL);
    const unsigned count = workers ? workers_count(workers) : 1;
    workers_destroy(workers);
    return count;
}

void describe_machine(void) {
    struct utsname system;
    uname(&system);
    char line[256], model[128] = "";
    FILE *processors = fopen("/proc/cpuinfo", "re");
    while (processors && !*model && fgets(line, sizeof line, processors)) {
        sscanf(line, "model name : %127[^\n]", model);
    }
    if (processors) {
        fclose(processors);
    }
    harness_describe("haggle_processor", *model ? model : system.machine);
    harness_describe("haggle_kernel", system.release);
}
