/* The fields of a benchmark that the gate looks at. */
#pragma once

enum measure_kind { MEASURE_INPUT, MEASURE_DECISION, MEASURE_WORK, MEASURE_MEMORY, MEASURE_TIME };

struct measure {
    const char *name; /* NULL after the last */
    enum measure_kind kind;
};

static const struct measure measures[] = {
    {"input_digest", MEASURE_INPUT},
    {"digest", MEASURE_DECISION},
    {"matches", MEASURE_DECISION},
    {"requests_compiled", MEASURE_WORK},
    {"vector_evaluations", MEASURE_WORK},
    {"scalar_evaluations", MEASURE_WORK},
    {"peak_bytes", MEASURE_MEMORY},
    {"malloc_peak_bytes", MEASURE_MEMORY},
    {"time", MEASURE_TIME},
    {"ingest_s", MEASURE_TIME},
    {"decide_s", MEASURE_TIME},
    {0},
};
