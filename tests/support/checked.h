/* Tests that end with a check of their own. Criterion ignores an assertion that fails in a .fini function. */
#ifndef TESTS_CHECKED_H
#define TESTS_CHECKED_H

#include <criterion/criterion.h>

/* As Test, and calls `check` after the body, however that returns. */
#define TEST_THEN(check, suite, name)        \
    static void suite##_##name##_body(void); \
    Test(suite, name)                        \
    {                                        \
        suite##_##name##_body();             \
        check();                             \
    }                                        \
    static void suite##_##name##_body(void)

#endif
