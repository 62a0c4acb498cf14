#include "hazards.h"
SHARED_EXIT(drain)
