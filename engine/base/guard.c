#include "base/guard.h"

#include <setjmp.h>
#include <stdlib.h>

static _Thread_local jmp_buf *innermost;

bool guarded(void (*task)(void *argument), void *argument) {
    jmp_buf here;
    jmp_buf *const outer = innermost;
    if (setjmp(here) != 0) {
        innermost = outer;
        return false;
    }
    innermost = &here;
    task(argument);
    innermost = outer;
    return true;
}

void out_of_memory(void) {
    if (!innermost) {
        abort();
    }
    longjmp(*innermost, 1);
}

void *guard_exchange(void *chain) {
    jmp_buf *const old = innermost;
    innermost = chain;
    return old;
}
