/* No file that a command writes may be one that it reads, or that it writes for another purpose. */
#pragma once

#include "content/input_files.h"
#include "subcommand.h"

/* Compares the files themselves, whatever names or links lead to them. `inputs` has any that no
 * flag or operand names, and may be NULL. A failure is left in the arguments. */
bool output_files_check(Arguments *arguments, const InputFiles *inputs);
