python_files = __init__.py _arrays.py _board.py _library.py _objects.py py.typed
EXTRA_DIST += pyproject.toml setup.py $(python_files:%=src/python/lifesimd/%)

# The package as a wheel holds it, for the tests and for make perf. It needs PYTHONPATH=python.
python_package = $(python_files:%=python/lifesimd/%) python/lifesimd/liblifesimd.so
check_DATA = $(python_package)
CLEANFILES += $(python_package)

.PHONY: python-package
python-package: $(python_package)

$(python_files:%=python/lifesimd/%): python/%: src/python/%
	$(AM_V_at)$(MKDIR_P) $(@D) && cp -f $< $@

python/lifesimd/liblifesimd.so: liblifesimd.la
	$(AM_V_at)$(MKDIR_P) $(@D) && rm -f $@ && cp -L .libs/liblifesimd.so $@
