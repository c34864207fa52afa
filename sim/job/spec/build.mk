job_files += \
	sim/job/spec/cases.c sim/job/spec/cases.h \
	sim/job/spec/chip.c sim/job/spec/chip.h \
	sim/job/spec/document.c sim/job/spec/document.h \
	sim/job/spec/job_file.c sim/job/spec/job_file.h \
	sim/job/spec/model.c sim/job/spec/model.h \
	sim/job/spec/operator_spec.c sim/job/spec/operator_spec.h \
	sim/job/spec/overlay.c sim/job/spec/overlay.h \
	sim/job/spec/parameters.c sim/job/spec/parameters.h \
	sim/job/spec/reading.c sim/job/spec/reading.h \
	sim/job/spec/reading_args.c \
	sim/job/spec/reading_input.c \
	sim/job/spec/reading_steps.c \
	sim/job/spec/schema.c sim/job/spec/schema.h \
	sim/job/spec/shapes.c sim/job/spec/shapes.h \
	sim/job/spec/spec.h \
	sim/job/spec/tensor_settings.c sim/job/spec/tensor_settings.h \
	sim/job/spec/usage.c sim/job/spec/usage.h
