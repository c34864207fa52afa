libaicsim_acl_la_SOURCES += sdk/host/aclnn/executor.c sdk/host/aclnn/tensors.c sdk/host/aclnn/tensors.h
