/* Telling the form of a file from its first bytes. */
#pragma once

#include "base/text.h"

enum file_form {
    FORM_LONG,
    FORM_NEW,
    FORM_JSON,
    FORM_XML,
    FORM_GZIP,
    FORM_ZSTD,
    FORM_XZ,
    FORM_UTF16,
};

enum { FORM_SAMPLE_SIZE = 256 };

/* The size of the UTF-8 byte order mark that `head` starts with, or 0. */
size_t byte_order_mark_size(struct text head);

/* Looks at no more than FORM_SAMPLE_SIZE bytes. Whatever is not another form is FORM_LONG. */
enum file_form detect_form(struct text head);

/* Why a form cannot be read, and what to do about it. NULL if it can be. */
const char *form_refusal(enum file_form form);
