/* The vendor's host tiling library, built from the checkout that --vendor-headers names. */
#ifndef AIC_DRIVER_VENDOR_TILING_H
#define AIC_DRIVER_VENDOR_TILING_H

#include "sdk/compiler/options.h"

/* Adds its object file to the inputs of a link, if one of them was compiled with its headers. */
void add_vendor_tiling(const options *o, aic_words *inputs);

#endif
