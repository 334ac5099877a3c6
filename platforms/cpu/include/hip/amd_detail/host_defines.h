// rocThrust includes this by name.
#pragma once

#include "../cpu/keywords.hpp"
