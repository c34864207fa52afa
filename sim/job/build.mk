job_files += sim/job/open.c sim/job/open.h
