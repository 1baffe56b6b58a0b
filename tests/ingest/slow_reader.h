/* The long form read a line at a time, with no buffers, ranges, models or interning. */
#pragma once

#include "base/text.h"

/* As describe_reading(), but of an error it gives only "LINE!". `contents` ends with a newline and
 * has no NUL. */
const char *describe_slowly(struct arena *arena, struct text contents);
