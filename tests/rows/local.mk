tests_unit_SOURCES += tests/rows/soup.c tests/rows/view.c
