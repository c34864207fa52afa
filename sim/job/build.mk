job_files += sim/job/open.c sim/job/open.h
command_files += sim/commands/compare.h sim/commands/compare_checks.c sim/commands/groups.c
