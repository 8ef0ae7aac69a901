/* A cheap look for the marks that every profile keeps under any damage that can be mended. */
#ifndef TEXT_SCAN_H
#define TEXT_SCAN_H

#include "base/span.h"

/* Two decimal numbers that no prose separates, a "file:function", or a telling key word. */
bool scan_for_profile(struct span text);
/* The same marks, but one decimal number will do. Returns where the first is, or NULL. */
const char *scan_for_hint(struct span text);

/* Could a row or a heading start anywhere in this line? Most prose is turned away. */
bool scan_for_heading(struct span text);

#endif
