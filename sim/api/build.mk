include_HEADERS += sim/api/aicsim.h
core_files += sim/api/machines.c sim/api/memory.c sim/api/reports.c sim/api/streams.c
