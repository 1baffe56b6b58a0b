/* The frame of a public function: a guard against running out of memory, and a status. */
#pragma once

#include "haggle/common.h"

#include <stdbool.h>

/* `task` gets an error that is never NULL, and returns whether it succeeded. */
haggle_status api_call(bool (*task)(void *argument, haggle_error *error), void *argument,
                       haggle_error *error);
