/* One line of a daemon's transaction log. */
#pragma once

#include "base/text.h"

enum log_operation {
    NEW_AD = 101,
    DESTROY_AD,
    SET_ATTRIBUTE,
    DELETE_ATTRIBUTE,
    BEGIN_TRANSACTION,
    END_TRANSACTION,
    SEQUENCE_NUMBER,
};

struct log_entry {
    enum log_operation operation;
    struct text key, name, value; /* a deleted attribute's value is `undefined` */
    uint64_t line;
};

/* Borrows from `line`, and leaves the entry's line number alone. */
bool log_entry_parse(struct text line, struct log_entry *entry);
