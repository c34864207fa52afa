job_files += \
	sim/job/expr/arithmetic.c sim/job/expr/arithmetic.h \
	sim/job/expr/axis.c sim/job/expr/axis.h \
	sim/job/expr/expression.c sim/job/expr/expression.h
