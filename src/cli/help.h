/* What the command says about itself, on standard output. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "profmend.h"

void help_print_usage(void);
void help_print_rules(const profmend_options *options);

#endif
