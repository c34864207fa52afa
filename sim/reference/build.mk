noinst_PROGRAMS += reference
reference_SOURCES = sim/reference/main.c sim/reference/reference.h sim/reference/chip_page.c \
	sim/reference/isa_page.c
reference_LDADD = libcore.la

.PHONY: reference-pages
reference-pages: reference
	./reference isa >$(srcdir)/docs/isa.md
	./reference chip-parameters >$(srcdir)/docs/chip-parameters.md
