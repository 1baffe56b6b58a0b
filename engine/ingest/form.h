/* Telling the form of a document from its first bytes. */
#pragma once

struct input;

enum file_form {
    FORM_LONG,
    FORM_NEW,
    FORM_JSON,
    FORM_XML,
    FORM_LOG, /* a daemon's transaction log */
    /* These are only recognised, to be refused by name. */
    FORM_COMPRESSED,
    FORM_XZ,
    FORM_BZIP2,
    FORM_ZIP,
    FORM_TAR,
    FORM_UTF16,
    FORM_CR_ENDINGS,
};

/* The input stands after any filler, and stays there. Whatever is no other form is FORM_LONG. */
enum file_form detect_form(struct input *input);

/* Why a form cannot be read, and what to do about it. NULL if it can be. */
const char *form_refusal(enum file_form form);
