/* A campus pool that is the same on every run. Changing it makes old results incomparable. */
#pragma once

#include <stdio.h>

void write_slots(FILE *file);
void write_jobs(FILE *file);
void write_priorities(FILE *file);
