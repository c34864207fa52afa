core_files += sim/report/html/markup.c sim/report/html/markup.h \
	sim/report/html/page.c sim/report/html/page.h
core_files += sim/report/html/run_page.c sim/report/html/run_page.h
