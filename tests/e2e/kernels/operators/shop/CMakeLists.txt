# A repository of operators, which share the code in common/.
