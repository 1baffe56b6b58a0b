/* What haggle explain prints. Each returns false if that failed. */
#pragma once

#include "cli.h"
#include "haggle/explain.h"

bool print_explanation(const haggle_explanation *explanation, enum format format);
bool print_queue(const haggle_verdicts *verdicts, enum format format);
bool print_host(const haggle_verdicts *verdicts, size_t able, enum format format);

void print_job_id(const haggle_verdict *verdict);
void print_verdict_rows(const haggle_verdict *verdicts, size_t count);
json_t *verdict_as_json(const haggle_verdict *verdict);
