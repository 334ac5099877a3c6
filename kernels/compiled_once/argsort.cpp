#include "kernels/compiled_once/calls.hpp"

namespace hipladder::detail {

HIPLADDER_FOR_EACH_KEY(HIPLADDER_ARGSORT, template);

}  // namespace hipladder::detail
