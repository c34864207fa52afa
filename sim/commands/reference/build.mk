noinst_PROGRAMS += reference
reference_SOURCES = sim/commands/reference/main.c sim/commands/reference/reference.h sim/commands/reference/chip_page.c \
	sim/commands/reference/isa_page.c
reference_LDADD = libcore.la

.PHONY: reference-pages
reference-pages: reference
	./reference isa >$(srcdir)/docs/isa.md
	./reference chip-parameters >$(srcdir)/docs/chip-parameters.md
