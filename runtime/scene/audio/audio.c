#include "registry/families.h"

const ComponentFamily family_audio = {0};
