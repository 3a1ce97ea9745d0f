#include <stdlib.h>
#define TUNE(name, value) (getenv(name) ? atol(getenv(name)) : (value))
