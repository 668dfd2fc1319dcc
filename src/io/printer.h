/* Short pieces of text, gathered into larger writes. */
#ifndef LS_PRINTER_H
#define LS_PRINTER_H

#include "io/bytes.h"

enum { LS_LONGEST_PRINT_BYTES = 512 };

/* Set the first two members, and zero the rest. */
typedef struct {
    ls_bytes *out;
    uint64_t offset;
    size_t length;
    char text[4096];
} ls_printer;

/* One call prints less than LS_LONGEST_PRINT_BYTES. */
lifesimd_status ls_print(ls_printer *printer, const char *format, ...) __attribute__((format(printf, 2, 3)));

lifesimd_status ls_printer_flush(ls_printer *printer);

#endif
