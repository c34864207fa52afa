include_HEADERS += sim/api/aicsim.h
core_files += sim/api/machines.c sim/api/memory.c sim/api/reports.c sim/api/streams.c
core_files += sim/api/exec_folder.h sim/api/options.c
