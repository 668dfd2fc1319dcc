tests_unit_SOURCES += tests/kernel/bitcopy.c tests/kernel/bytes.c tests/kernel/step.c tests/kernel/panel.c
