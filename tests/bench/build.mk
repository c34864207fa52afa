# make bench [ROWS='words that pick rows']
# make bench-labels [SEED=number]
# make bench-tiling [CHIPS='names or files']
EXTRA_PROGRAMS += bench-instructions bench-client bench-plain bench-sgemm
bench_instructions_SOURCES = tests/bench/instructions.c
bench_instructions_CFLAGS = -std=gnu11 -march=native -fno-math-errno -fno-trapping-math $(WARNINGS)
bench_instructions_LDADD = libcore.la
bench_client_SOURCES = tests/bench/client.c
bench_client_LDADD = libaicsim.la
bench_client_LDFLAGS = -no-install
bench_plain_SOURCES = tests/bench/plain.c
bench_plain_CFLAGS = -std=gnu11 -O3 -march=native -ffast-math $(WARNINGS)
bench_plain_LDADD = -lm
bench_sgemm_SOURCES = tests/bench/sgemm.c
bench_sgemm_CFLAGS = $(AM_CFLAGS) $(BLAS_CFLAGS)
bench_sgemm_LDADD = $(BLAS_LIBS)

EXTRA_DIST += tests/bench/bench.py tests/bench/measure.py tests/bench/tiling.py \
	tests/bench/labels.py tests/bench/study.py tests/bench/invented.json tests/bench/kernels
CLEANFILES += bench-instructions bench-client bench-plain bench-sgemm

.PHONY: bench bench-labels bench-tiling
bench: all bench-instructions bench-client bench-plain bench-sgemm
	AICSIM_BUILD='$(abs_builddir)' $(PYTHON) -B $(srcdir)/tests/bench/bench.py $(ROWS)

bench-labels: all
	AICSIM_BUILD='$(abs_builddir)' $(PYTHON) -B $(srcdir)/tests/bench/labels.py $(SEED)

bench-tiling: all
	AICSIM_BUILD='$(abs_builddir)' $(PYTHON) -B $(srcdir)/tests/bench/tiling.py $(CHIPS)
