/* Each I/O test runs in an empty folder of its own, with one context that must end up with no memory. */
#ifndef TESTS_IO_FIXTURE_H
#define TESTS_IO_FIXTURE_H

#include "base/memory.h"
#include "io/output.h"
#include "support/checked.h"
#include "support/oracle.h"

#include <sys/stat.h>

extern ls_context io_context;

void io_setup(void);
void io_remove_folder(void);
void io_check_no_leak(void);

/* Checks that nothing leaked, and starts again without a failure. */
void io_restart(uint64_t budget_bytes);

#define IO_SUITE(name) TestSuite(name, .init = io_setup, .fini = io_remove_folder, .timeout = 300)
#define IO_TEST(suite, name) TEST_THEN(io_check_no_leak, suite, name)
#define assert_ok(call) cr_assert_eq(call, LIFESIMD_OK, "%s", io_context.message)
#define assert_fails(call, status, text)                                                                \
    do {                                                                                                \
        cr_assert_eq(call, status, "wanted '%s', got '%s'", text, io_context.message);                  \
        cr_assert(strstr(io_context.message, text), "wanted '%s', got '%s'", text, io_context.message); \
    } while (0)

/* Skips the test if the method is uring and the system has none. */
void io_need_method(ls_io_method method);
/* Skips the test if the file system cannot keep and report holes. */
void io_need_holes(void);

/* Stretches of noise and of zeros. The caller frees it. */
uint8_t *io_sample(size_t length, uint64_t *seed);

void io_put(const char *path, const void *data, size_t length);
uint8_t *io_get(const char *path, size_t *length); /* The caller frees it. */
bool io_holds(const char *path, const void *data, size_t length);
struct stat io_status(const char *path);
size_t io_files_here(void);

/* Through an ls_output. */
lifesimd_status io_save(const char *path, ls_output_options options, const void *data, size_t length);

#endif
