/* Does the feed's jobs on several threads, and hands them to the destination in input order. */
#ifndef BATCH_POOL_H
#define BATCH_POOL_H

#include "destination.h"
#include "feed.h"

/* Returns when the feed has ended or the destination has broken. False without memory. */
bool pool_run(struct feed *feed, struct destination *destination);

#endif
