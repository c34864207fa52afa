/* The pages of the manual that come from tables. Each prints Markdown. */
#ifndef AIC_SIM_REFERENCE_H
#define AIC_SIM_REFERENCE_H

void aic_print_isa_page(void);
void aic_print_chip_parameters_page(void);

#endif
