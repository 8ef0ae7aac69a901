/* One run of the command. A single paste is a batch of one. */
#ifndef BATCH_RUN_H
#define BATCH_RUN_H

#include "settings.h"

enum exit_status run(const struct settings *settings);

#endif
