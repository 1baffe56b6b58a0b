/* `condor_q -global` writes a document for each schedd, and JSON lines are one for each ad. */
#include "ingest/documents.h"

#include "base/guard.h"

struct documents {
    struct input *input;
    struct assembler *assembler;
    enum file_form first_form;
    struct arena scratch; /* for one document */
    bool escapes_expressions, succeeded;
};

static bool read_document(struct documents *documents, enum file_form form) {
    struct input *input = documents->input;
    struct assembler *assembler = documents->assembler;
    assembler->line = input->line;
    switch (form) {
    case FORM_NEW:
        return new_form_read(input, assembler);
    case FORM_JSON:
        return json_form_read(input, assembler, documents->escapes_expressions,
                              &documents->scratch);
    case FORM_XML:
        return xml_form_read(input, assembler, &documents->scratch);
    default:
        return assembler_expected(assembler, "more ads or the end of the file",
                                  input->source->window);
    }
}

static void read_all(void *argument) {
    struct documents *documents = argument;
    struct input *input = documents->input;
    if (documents->first_form == FORM_LOG) {
        documents->succeeded =
            transaction_log_read(input, documents->assembler, &documents->scratch);
        return;
    }
    documents->escapes_expressions = json_escapes_expressions(input);
    do {
        const struct arena_mark mark = arena_mark(&documents->scratch);
        documents->succeeded = read_document(documents, detect_form(input));
        arena_rewind(&documents->scratch, mark);
    } while (documents->succeeded && input_skip_filler(input));
}

bool read_documents(struct input *input, struct assembler *assembler, enum file_form form) {
    struct documents documents = {.input = input, .assembler = assembler, .first_form = form};
    const bool had_memory = guarded(read_all, &documents);
    arena_release(&documents.scratch);
    if (!had_memory) {
        out_of_memory();
    }
    return documents.succeeded;
}
