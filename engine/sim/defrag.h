/* condor_defrag, which drains machines so that whole ones come free. */
#pragma once

#include "sim/state.h"

void defrag_begin(struct simulation *sim);
