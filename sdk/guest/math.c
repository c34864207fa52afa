/* The guest's <math.h>. */
