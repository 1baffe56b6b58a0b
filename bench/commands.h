/* The commands of haggle-bench. argv[0] is the command's name. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

int generate_command(int argc, char **argv);
int run_command(int argc, char **argv);
int compare_command(int argc, char **argv);
int wire_command(int argc, char **argv);

/* Both read `optarg`. False, after a message, unless it is a number from `least` to `most`. */
bool take_count(const char *command, const char *option, uint32_t least, uint32_t most,
                uint32_t *count);
bool take_real(const char *command, const char *option, double least, double most, double *real);

/* Prints the message as an error, and returns false. `file` may be NULL. */
__attribute__((format(printf, 2, 3))) bool report_failure(const char *file, const char *format,
                                                          ...);
