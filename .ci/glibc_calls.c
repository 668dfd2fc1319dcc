/* The checked calls that Debian's archives make into glibc, for linking those archives with musl. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* NOLINTBEGIN(misc-unused-parameters): the checks that these parameters serve are left out. */
void *__memcpy_chk(void *to, const void *from, size_t length, size_t room)
{
    return memcpy(to, from, length);
}

void __longjmp_chk(jmp_buf place, int value)
{
    longjmp(place, value);
}

int __vsnprintf_chk(char *text, size_t capacity, int level, size_t room, const char *format,
                    va_list arguments)
{
    return vsnprintf(text, capacity, format, arguments);
}

int __snprintf_chk(char *text, size_t capacity, int level, size_t room, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, capacity, format, arguments);
    va_end(arguments);
    return length;
}

int __fprintf_chk(FILE *stream, int level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vfprintf(stream, format, arguments);
    va_end(arguments);
    return length;
}
/* NOLINTEND(misc-unused-parameters) */
