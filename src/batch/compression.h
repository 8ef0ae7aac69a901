/* Between a file name's ending and libarchive's code for a filter. */
#ifndef BATCH_COMPRESSION_H
#define BATCH_COMPRESSION_H

/* The libarchive filter code that the name's ending stands for. */
int compression_of_name(const char *name);
/* ".gz" and the like; "" for no compression. */
const char *compression_ending(int compression);

#endif
