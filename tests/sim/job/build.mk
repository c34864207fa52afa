test_files += tests/sim/job/damaged_job_test.c
