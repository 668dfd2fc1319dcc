#include "world/fault.h"

#include <stdarg.h>
#include <stdio.h>

lifesimd_status ls_fault_set(ls_fault *fault, lifesimd_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->text, sizeof fault->text, format, arguments);
    va_end(arguments);
    return status;
}

lifesimd_status ls_fault_wants(ls_fault *fault, const char *rest, const char *wanted)
{
    return *rest ? ls_fault_set(fault, LIFESIMD_EDATA, "has '%.12s' where it needs %s", rest, wanted)
                 : ls_fault_set(fault, LIFESIMD_EDATA, "ends where it needs %s", wanted);
}
