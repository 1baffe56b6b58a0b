#include "ingest/form.h"

#include "ingest/prefix.h"

size_t byte_order_mark_size(struct text head) {
    const struct text mark = TEXT("\xef\xbb\xbf");
    return starts_with(head, mark) ? mark.size : 0;
}

static bool is_utf16(struct text head) {
    if (starts_with(head, TEXT("\xff\xfe")) || starts_with(head, TEXT("\xfe\xff"))) {
        return true;
    }
    const char *byte = head.data; /* without a mark, each second byte of ASCII text is 0 */
    return head.size >= 4 && !byte[0] != !byte[1] && !byte[0] == !byte[2] && !byte[1] == !byte[3];
}

/* JSON is `[ {` or `{ "`; the new form is `{ [` or `[ name`. */
static enum file_form bracketed_form(struct text head) {
    const struct text rest = text_trim((struct text){head.data + 1, head.size - 1});
    const bool is_json = head.data[0] == '['
                             ? starts_with(rest, TEXT("{")) || starts_with(rest, TEXT("]"))
                             : starts_with(rest, TEXT("\""));
    return is_json ? FORM_JSON : FORM_NEW;
}

enum file_form detect_form(struct text head) {
    head.size = head.size < FORM_SAMPLE_SIZE ? head.size : FORM_SAMPLE_SIZE;
    if (starts_with(head, TEXT("\x1f\x8b"))) {
        return FORM_GZIP;
    }
    if (starts_with(head, TEXT("\x28\xb5\x2f\xfd"))) {
        return FORM_ZSTD;
    }
    if (starts_with(head, TEXT("\xfd\x37zXZ"))) {
        return FORM_XZ;
    }
    if (is_utf16(head)) {
        return FORM_UTF16;
    }
    head = text_trim(head);
    if (starts_with(head, TEXT("[")) || starts_with(head, TEXT("{"))) {
        return bracketed_form(head);
    }
    return starts_with(head, TEXT("<")) ? FORM_XML : FORM_LONG;
}

const char *form_refusal(enum file_form form) {
    static const char *const refusals[] = {
        [FORM_NEW] = "the file is in the new ClassAd form; dump the ads with plain -long",
        [FORM_JSON] = "the file is JSON; dump the ads with -long",
        [FORM_XML] = "the file is XML; dump the ads with -long",
        [FORM_GZIP] = "the file is compressed with gzip; unpack it, or pipe it through zcat",
        [FORM_ZSTD] = "the file is compressed with zstd; unpack it, or pipe it through zstdcat",
        [FORM_XZ] = "the file is compressed with xz; unpack it, or pipe it through xzcat",
        [FORM_UTF16] = "the file is UTF-16; convert it with `iconv -f UTF-16 -t UTF-8`",
    };
    return refusals[form];
}
