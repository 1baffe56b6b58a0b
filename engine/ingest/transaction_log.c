/* A daemon's transaction log, such as Accountantnew.log: one change to a table of ads a line. */
#include "ingest/transaction_log.h"

#include "ingest/documents.h"

struct record {
    struct set_node node;
    struct text key;
    uint64_t line; /* where it was created; 0 while it does not exist */
    LIST(const struct log_entry *) changes;
};

struct log {
    struct assembler *assembler;
    struct arena *arena;
    struct set keys;
    LIST(struct record *) records;
    LIST(const struct log_entry *) transaction;
    bool in_transaction;
};

static bool has_key(const void *record, const void *key) {
    return text_equal(((const struct record *)record)->key, *(const struct text *)key);
}

static struct record *record_of(struct log *log, struct text key) {
    struct record *record = set_find(&log->keys, text_hash(key), has_key, &key);
    if (!record) {
        record = ARENA_NEW(log->arena, struct record);
        record->key = key;
        set_add(&log->keys, text_hash(key), has_key, &key, &record->node);
        LIST_PUSH(log->arena, &log->records, record);
    }
    return record;
}

/* As in HTCondor, creating an ad that exists does nothing, nor does changing one that does not. */
static void apply(struct log *log, const struct log_entry *entry) {
    struct record *record = record_of(log, entry->key);
    if (entry->operation == NEW_AD) {
        record->line = record->line ? record->line : entry->line;
    } else if (entry->operation == DESTROY_AD) {
        record->line = record->changes.count = 0;
    } else if (record->line) {
        LIST_PUSH(log->arena, &record->changes, entry);
    }
}

static void play(struct log *log, const struct log_entry *entry) {
    if (entry->operation == BEGIN_TRANSACTION) {
        log->in_transaction = true;
    } else if (entry->operation == END_TRANSACTION) {
        for (size_t i = 0; i < log->transaction.count; i++) {
            apply(log, log->transaction.items[i]);
        }
        log->transaction.count = 0;
        log->in_transaction = false;
    } else if (entry->operation != SEQUENCE_NUMBER && log->in_transaction) {
        LIST_PUSH(log->arena, &log->transaction, entry);
    } else if (entry->operation != SEQUENCE_NUMBER) {
        apply(log, entry);
    }
}

bool log_entry_parse(struct text line, struct log_entry *entry) {
    static const char spaces[] = " \t\r\n";
    struct text code;
    if (!text_next_item(&line, spaces, &code) || code.size != 3 ||
        memcmp(code.data, "10", 2) != 0 || code.data[2] < '1' || code.data[2] > '7') {
        return false;
    }
    entry->operation = (enum log_operation)(NEW_AD + code.data[2] - '1');
    if (entry->operation >= BEGIN_TRANSACTION) {
        return true;
    }
    const bool has_name = entry->operation >= SET_ATTRIBUTE;
    if (!text_next_item(&line, spaces, &entry->key) ||
        (has_name && !text_next_item(&line, spaces, &entry->name))) {
        return false;
    }
    entry->value = entry->operation == SET_ATTRIBUTE ? text_trim(line) : TEXT("undefined");
    return entry->value.size > 0;
}

static bool read_entry(struct log *log, struct text line) {
    struct log_entry *entry = ARENA_NEW(log->arena, struct log_entry);
    entry->line = log->assembler->line;
    if (line.size > MAX_LINE_SIZE) {
        return assembler_refuse(log->assembler, "the line is longer than the limit of 16 MiB");
    }
    const bool is_good =
        !memchr(line.data, '\0', line.size) && log_entry_parse(text_copy(log->arena, line), entry);
    if (line.data[line.size - 1] != '\n' && !(is_good && entry->operation >= BEGIN_TRANSACTION)) {
        return log->in_transaction || /* which was being written, and does not count */
               assembler_refuse(log->assembler,
                                "the file seems cut short: its last line has no newline");
    }
    if (!is_good) {
        return assembler_expected(log->assembler, "an entry of a transaction log", line);
    }
    play(log, entry);
    return true;
}

static bool assemble_record(struct assembler *assembler, const struct record *record) {
    assembler->line = record->line;
    assemble_ad(assembler);
    for (size_t i = 0; i < record->changes.count; i++) {
        const struct log_entry *change = record->changes.items[i];
        assembler->line = change->line;
        if (!assemble_name(assembler, change->name) ||
            !assemble_old_syntax(assembler, change->value)) {
            return false;
        }
    }
    assembler->line = record->line;
    return assemble_name(assembler, TEXT(LOG_KEY)) && assemble_string(assembler, record->key) &&
           assemble_end(assembler);
}

bool transaction_log_read(struct input *input, struct assembler *assembler, struct arena *scratch) {
    enum { EXPECTED_KEYS = 4096 };
    struct log log = {.assembler = assembler, .arena = scratch};
    set_init(&log.keys, scratch, EXPECTED_KEYS);
    while (input_skip_filler(input)) {
        const struct text line = input_line(input);
        assembler->line = input->line;
        if (!read_entry(&log, line)) {
            return false;
        }
        input_consume(input, line.size);
    }
    for (size_t i = 0; i < log.records.count; i++) {
        if (log.records.items[i]->line && !assemble_record(assembler, log.records.items[i])) {
            return false;
        }
    }
    return true;
}
