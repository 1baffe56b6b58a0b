#pragma once

/* argv[0] is the command's name. */
int run_command(int argc, char **argv);
