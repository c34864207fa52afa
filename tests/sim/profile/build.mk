test_files += tests/sim/profile/profile_test.c
