python_files = \
	sdk/python/aicsim/__init__.py \
	sdk/python/aicsim/_commands.py \
	sdk/python/aicsim/_native.py \
	sdk/python/aicsim/arguments.py \
	sdk/python/aicsim/arrays.py \
	sdk/python/aicsim/chips.py \
	sdk/python/aicsim/device.py \
	sdk/python/aicsim/errors.py \
	sdk/python/aicsim/jobs.py \
	sdk/python/aicsim/kernels.py \
	sdk/python/aicsim/py.typed \
	sdk/python/aicsim/pytest_plugin.py \
	sdk/python/aicsim/results.py \
	sdk/python/aicsim/testing.py
EXTRA_DIST += $(python_files) sdk/python/METADATA.in sdk/python/wheel_backend.py pyproject.toml
noinst_DATA += python/aicsim/library-path
CLEANFILES += python/aicsim/library-path

# The folder of $(PYTHON)'s own that lies under the prefix, or else the usual one.
pythondir = $(shell $(PYTHON) -c 'import site, sys; prefix = sys.argv[1].rstrip("/") + "/lib/"; \
	own = [folder for folder in site.getsitepackages() if folder.startswith(prefix)]; \
	print(own[0] if own else prefix + "python%d.%d/site-packages" % sys.version_info[:2])' \
	'$(prefix)' 2>/dev/null || echo '$(libdir)/python3/site-packages')

# Puts the package into the folder $1, with libaicsim in $2. pytest finds plug-ins in dist-info.
lay_out_python = info="$1/aicsim-$(VERSION).dist-info" && $(MKDIR_P) "$1/aicsim" "$$info" && \
	$(INSTALL_DATA) $(addprefix $(srcdir)/,$(python_files)) "$1/aicsim" && \
	sed 's/@version[@]/$(VERSION)/' $(srcdir)/sdk/python/METADATA.in >"$$info/METADATA" && \
	printf '[pytest11]\naicsim = aicsim.pytest_plugin\n' >"$$info/entry_points.txt" && \
	echo "$2/libaicsim.so" >"$1/aicsim/library-path"

python/aicsim/library-path: $(python_files) sdk/python/METADATA.in
	$(AM_V_GEN)$(call lay_out_python,python,../../.libs)

install-python:
	$(call lay_out_python,$(DESTDIR)$(pythondir),$(libdir))

uninstall-python:
	rm -rf "$(DESTDIR)$(pythondir)/aicsim" "$(DESTDIR)$(pythondir)/aicsim-$(VERSION).dist-info"

wheel: all
	$(PYTHON) -B $(srcdir)/sdk/python/wheel_backend.py

distclean-local:
	rm -rf python aicsim-*.whl

.PHONY: install-python uninstall-python wheel
