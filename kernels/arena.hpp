#pragma once

#include <hipladder/detail/arena.hpp>

namespace hipladder {

/// Carves aligned arrays out of a rung's scratch memory, with `take<T>(count)`. Given no memory, it
/// only adds up their `bytes()`, so one description serves both to ask and to use.
using detail::Arena;

}  // namespace hipladder
