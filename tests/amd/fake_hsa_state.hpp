// What the fake's two source files share.
#pragma once

#include <string>

#include "tests/amd/fake_hsa.hpp"

namespace hipladder::hsa::fake {

FakeHsa& current();

/// False if the test has made `call` fail. Otherwise `resource` is now alive.
bool create(const std::string& call, const std::string& resource);

hsa_status_t release(const std::string& resource);

/// Whether the queue holds packets that it may yet run.
bool is_busy();

}  // namespace hipladder::hsa::fake
