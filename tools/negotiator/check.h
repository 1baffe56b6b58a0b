/* `haggle_negotiator --check`. It reads files, changes none, and talks to nobody. */
#pragma once

#include "arguments.h"

/* Gives the exit status. */
int check_main(const struct arguments *arguments);
