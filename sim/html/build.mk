core_files += sim/html/markup.c sim/html/markup.h
