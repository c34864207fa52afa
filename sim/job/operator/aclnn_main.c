/* The program aicsim-aclnn, which operator projects' builds run. */
#include "sim/job/operator/aclnn.h"

#include <stdio.h>
#include <string.h>

int main(int count, char **words) {
    bool wants_help = count == 2 && !strcmp(words[1], "--help");
    aicsim_error error;
    if (count != 3) {
        fputs(
            "usage: aicsim-aclnn FOLDER OUT\n"
            "Write the aclnn calls of the operators in FOLDER: OUT/include, OUT/src and OUT/lib.\n",
            wants_help ? stdout : stderr);
        return wants_help ? AICSIM_OK : AICSIM_BAD_INPUT;
    }
    if (aic_write_aclnn_calls(words[1], words[2], &error))
        return AICSIM_OK;
    fprintf(stderr, "aicsim-aclnn: %s: %s\n", words[1], error.message);
    return AICSIM_BAD_INPUT;
}
