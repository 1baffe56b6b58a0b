/* Writing Accountantnew.log: the difference between memory and file, or all of memory. Nothing
 * keeps a journal, so a write that fails leaves nothing to take back. */
#include "classad/number.h"
#include "usage/figures.h"
#include "usage/state.h"

struct writer {
    struct text_buffer *out;
    struct text prefix, name; /* of the key */
};

static void start_line(const struct writer *writer, struct text operation) {
    buffer_add(writer->out, operation);
    buffer_add(writer->out, writer->prefix);
    buffer_add(writer->out, writer->name);
}

static void write_creation(const struct writer *writer) {
    start_line(writer, TEXT("101 "));
    buffer_add(writer->out, TEXT(" * *\n"));
}

static void write_removal(const struct writer *writer) {
    start_line(writer, TEXT("102 "));
    buffer_add_char(writer->out, '\n');
}

static void start_attribute(const struct writer *writer, struct text name) {
    start_line(writer, TEXT("103 "));
    buffer_add_char(writer->out, ' ');
    buffer_add(writer->out, name);
    buffer_add_char(writer->out, ' ');
}

static void write_integer(const struct writer *writer, struct text name, int64_t value) {
    start_attribute(writer, name);
    print_integer(writer->out, value);
    buffer_add_char(writer->out, '\n');
}

/* As "%f" in the C locale. */
static void write_real(const struct writer *writer, struct text name, double value) {
    const double size = as_recorded(fabs(value)), whole = floor(size);
    start_attribute(writer, name);
    buffer_add(writer->out, value < 0 ? TEXT("-") : TEXT(""));
    if (whole < 0x1p63) {
        print_integer(writer->out, (int64_t)whole);
    } else {
        buffer_format(writer->out, "%.0f", whole);
    }
    char fraction[] = ".000000\n";
    for (int rest = (int)rint((size - whole) * 1e6), at = 6; rest > 0 && at > 0; rest /= 10) {
        fraction[at--] = (char)('0' + rest % 10);
    }
    buffer_add(writer->out, (struct text){fraction, sizeof fraction - 1});
}

static void write_string(const struct writer *writer, struct text name, struct text value) {
    start_attribute(writer, name);
    buffer_add_char(writer->out, '"');
    buffer_add(writer->out, value);
    buffer_add(writer->out, TEXT("\"\n"));
}

static void write_extras(const struct writer *writer, const extra_list *extras) {
    for (size_t i = 0; i < extras->count; i++) {
        start_attribute(writer, extras->items[i].name);
        buffer_add(writer->out, extras->items[i].value);
        buffer_add_char(writer->out, '\n');
    }
}

static void write_accountant(struct books *books, bool is_whole) {
    const struct writer writer = {&books->file.out, TEXT(ACCOUNTANT_KEY), TEXT("")};
    if (is_whole) {
        write_creation(&writer);
        write_extras(&writer, &books->accountant_extras);
    }
    write_integer(&writer, TEXT("LastUpdateTime"), books->usage->last_update);
}

static void write_customer(struct books *books, const struct customer *customer, bool is_whole) {
    const struct writer writer = {&books->file.out, TEXT(CUSTOMER_PREFIX), customer->name};
    const struct page *page = books_page(books, customer);
    const struct figures *now = &customer->figures;
    const struct figures saved = is_whole ? (struct figures){0} : page->saved;
    if (saved.exists && !now->exists) {
        write_removal(&writer);
    } else if (now->exists && !saved.exists) {
        write_creation(&writer);
        write_extras(&writer, &page->extras);
    }
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        const double value = now->values[figure];
        if (!figure_is_set(now, figure) ||
            (figure_is_set(&saved, figure) && value == saved.values[figure])) {
            continue;
        }
        if (FIGURE_KINDS[figure].is_integer) {
            write_integer(&writer, FIGURE_KINDS[figure].name, real_to_integer(value));
        } else {
            write_real(&writer, FIGURE_KINDS[figure].name, value);
        }
    }
}

static bool needs_no_escape(struct text string) {
    unsigned char needs_one = 0; /* with no early exit, the loop is vectorised */
    for (size_t i = 0; i < string.size; i++) {
        const unsigned char c = (unsigned char)string.data[i];
        needs_one |= (c < ' ') | (c == '"') | (c == '\\');
    }
    return !needs_one;
}

/* A slot whose texts could break a line stays out; each survey finds it again. */
static bool belongs_in_file(const struct record *record) {
    const struct tenancy *tenancy = &record->tenancy;
    return record->exists &&
           (record->is_foreign ||
            (tenancy->customer && name_fits_log(record->key) &&
             needs_no_escape(tenancy->customer->name) && needs_no_escape(tenancy->limits)));
}

static void write_record(struct books *books, struct record *record, bool is_whole) {
    const struct writer writer = {&books->file.out, TEXT(""), record->key};
    const struct tenancy *tenancy = &record->tenancy;
    if (record->is_in_file && !is_whole) {
        write_removal(&writer);
    }
    record->is_in_draft = belongs_in_file(record);
    if (!record->is_in_draft) {
        return;
    }
    write_creation(&writer);
    write_extras(&writer, &tenancy->extras);
    if (!record->is_foreign) {
        write_string(&writer, TEXT("RemoteUser"), tenancy->customer->name);
        write_real(&writer, TEXT("SlotWeight"), tenancy->weight);
        write_integer(&writer, TEXT("StartTime"), tenancy->start);
    }
    if (tenancy->limits.size) {
        write_string(&writer, TEXT("MatchedConcurrencyLimits"), tenancy->limits);
    }
}

static void note_as_saved(struct books *books, bool is_whole) {
    for (size_t i = 0; i < books->usage->customers.count; i++) {
        const struct customer *customer = books->usage->customers.items[i];
        struct page *page = books_page(books, customer);
        page->saved = customer->figures;
        page->extras.count = customer->figures.exists ? page->extras.count : 0;
    }
    for (size_t i = 0; i < books->records.table.all.count; i++) {
        struct record *record = books->records.table.all.items[i];
        if (is_whole || record->has_changed) {
            record->is_in_file = record->is_in_draft;
            record->has_changed = false;
        }
    }
}

static bool write_log(struct books *books, bool is_whole, haggle_error *error) {
    log_file_begin(&books->file, is_whole);
    write_accountant(books, is_whole);
    for (size_t i = 0; i < books->usage->customers.count; i++) {
        const struct customer *customer = books->usage->customers.items[i];
        if (name_fits_log(customer->name)) {
            write_customer(books, customer, is_whole);
            log_file_spill(&books->file);
        }
    }
    for (size_t i = 0; i < books->records.table.all.count; i++) {
        struct record *record = books->records.table.all.items[i];
        if (is_whole || record->has_changed) {
            write_record(books, record, is_whole);
            log_file_spill(&books->file);
        }
    }
    if (!log_file_commit(&books->file, error)) {
        return false;
    }
    note_as_saved(books, is_whole);
    return true;
}

/* As in HTCondor, the file may always grow to twice its compact size. A disk without room for a
 * second copy may still have room for a transaction. */
bool books_save(struct books *books, haggle_error *error) {
    const struct log_file *file = &books->file;
    if (books->mode == BOOKS_READ_ONLY) {
        return true;
    }
    const bool is_long = file->size > books->size_limit && file->size > 2 * file->compact_size;
    if (is_long || !log_file_can_append(file)) {
        if (write_log(books, true, error)) {
            return true;
        }
        if (!log_file_can_append(file)) {
            return false;
        }
    }
    return write_log(books, false, error);
}
