/* The `queue` statement: [count] [variables] [in | from | matching [options] [slice] items]. */
#pragma once

#include "submit/macros.h"

#include <glob.h>

typedef LIST(struct text) text_list;

struct queue_statement {
    int64_t count;       /* of jobs for each row */
    text_list variables; /* none if there is no list */
    text_list rows;
    int64_t first, end, step; /* the rows that the slice selects */
    char separator;           /* of a table's columns; 0 for a comma or blanks */
    bool is_collecting;       /* its rows are being read from another file */
};

/* Reads what follows the keyword, with the lines, the file or the names that it leads to, into
 * scratch memory. While `queue->is_collecting`, the dialect passes each line to collect_row(). */
void read_queue(struct queue_statement *queue, struct macros *macros, struct lines *lines,
                struct text arguments, glob_t *matches);
void collect_row(struct queue_statement *queue, struct arena *arena, struct text row);

/* Takes one variable's value off the front of a row. The last variable gets all that is left. */
struct text take_column(const struct queue_statement *queue, struct text *row, bool is_last);
