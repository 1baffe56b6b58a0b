/* What Google Benchmark does not record of the machine. */
#pragma once

unsigned usable_processors(void);

/* Adds the processor's model and the kernel's release to the report. */
void describe_machine(void);
