/* The readers of the forms other than the long one. Each starts at the first byte of a document and
 * leaves the input after its last. False means that the assembler has a problem. */
#pragma once

#include "ingest/assembler.h"
#include "ingest/form.h"
#include "ingest/input.h"

/* All documents to the end of the file, the first of which has this form. */
bool read_documents(struct input *input, struct assembler *assembler, enum file_form form);

/* One ad, or a list of them. */
bool new_form_read(struct input *input, struct assembler *assembler);

/* HTCondor writes an expression as "\/Expr(...)\/" and never escapes a slash otherwise, but tools
 * such as jq drop those backslashes. This tells whether the file still has them. */
bool json_escapes_expressions(struct input *input);

/* One object, or an array of them. */
bool json_form_read(struct input *input, struct assembler *assembler, bool escapes_expressions,
                    struct arena *scratch);

/* One <classads> or <c> element, with its prologue. */
bool xml_form_read(struct input *input, struct assembler *assembler, struct arena *scratch);

/* The rest of the file. It gives the ads that exist at the end, each with its key as LOG_KEY. */
bool transaction_log_read(struct input *input, struct assembler *assembler, struct arena *scratch);
