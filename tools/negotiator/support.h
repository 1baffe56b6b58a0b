/* What in a configuration the daemon does not do as HTCondor's negotiator would. */
#pragma once

#include "setup.h"

/* What is odd, but harmless or just as odd to HTCondor. */
void visit_warnings(const struct setup *setup, haggle_warning_handler *visit, void *context);

/* Each knob that asks for something that we do not do. Runs under a guard. */
void visit_unsupported(struct setup *setup, haggle_warning_handler *visit, void *context);
