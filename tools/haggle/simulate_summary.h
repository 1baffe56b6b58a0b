/* A simulation's summary, for people and for programs. */
#pragma once

#include "cli.h"
#include "haggle/simulate.h"

struct duration {
    char text[32];
};

/* As "45 s", "12.5 min", "3.2 h" or "30 d". */
struct duration spell_duration(double seconds);

/* A line of the table of jobs, under a header if it is the first. */
void print_job_line(FILE *stream, const haggle_job_record *job, bool is_first);

void print_simulation_summary(const haggle_simulation_summary *summary);

/* The jobs that did not complete, and why; nothing if there are none. */
void print_unfinished_jobs(FILE *stream, const haggle_simulation_summary *summary);

json_t *simulation_summary_as_json(const haggle_simulation_summary *summary);
