#include "io/printer.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

lifesimd_status ls_printer_flush(ls_printer *printer)
{
    const size_t length = printer->length;
    printer->length = 0;
    printer->offset += length;
    return ls_bytes_write(printer->out, printer->offset - length, printer->text, length);
}

lifesimd_status ls_print(ls_printer *printer, const char *format, ...)
{
    if (printer->length + LS_LONGEST_PRINT_BYTES > sizeof printer->text)
        LS_TRY(ls_printer_flush(printer));
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(printer->text + printer->length, LS_LONGEST_PRINT_BYTES, format, arguments);
    va_end(arguments);
    assert(length >= 0 && length < LS_LONGEST_PRINT_BYTES);
    printer->length += (size_t)length;
    return LIFESIMD_OK;
}
