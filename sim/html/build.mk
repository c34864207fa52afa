core_files += sim/html/chart.c sim/html/chart.h sim/html/markup.c sim/html/markup.h \
	sim/html/page.c sim/html/page.h
