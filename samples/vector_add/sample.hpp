#pragma once

#include <array>
#include <limits>

#include "common/arrays/array_sample.hpp"
#include "common/hip/pinned_buffer.hpp"
#include "kernels/vector_add/job.hpp"
#include "verify/arrays/exact.hpp"
#include "verify/arrays/inputs.hpp"

namespace hipladder::vector_add {

ArrayLadder<Job> ladder();

struct Settings {
  std::size_t length = 1'000'003;

  void add_flags(CommandLine& line) { add_length(line, length, "floats in each array"); }
};

class VectorAdd : public ArraySample<Job, Settings> {
 public:
  using ArraySample::ArraySample;

 private:
  Problem set_up(Progress& /*progress*/) override {
    const std::size_t length = job_.length = settings_.length;
    const std::size_t array_bytes = length * sizeof(float);
    const std::string description = "adding two arrays of " + std::to_string(length) + " floats";
    admit(description, 2 * array_bytes, length, 3 * array_bytes);

    const std::vector<float> a = verify::random_floats(length, options().seed, 0);
    const std::vector<float> b = verify::random_floats(length, options().seed, 1);
    expect(verify::vector_sum(a, b));
    job_.a = upload(a);
    job_.b = upload(b);

    pinned_ = {PinnedBuffer(a), PinnedBuffer(b), PinnedBuffer(std::vector<float>(length))};
    job_.host_a = pinned_[0].data();
    job_.host_b = pinned_[1].data();
    job_.host_sums = pinned_[2].data();
    for (unsigned i = 0; i < stream_count; ++i) job_.streams[i] = streams_[i].get();

    compare_with_copy(3 * array_bytes);
    facts_ = {{"length", length}};
    return {description, static_cast<double>(3 * array_bytes), "B"};
  }

  void restore_input() override {
    // The sums on the host need poison too, if the last run has put any there.
    const bool has_host_sums = job_.output == job_.host_sums;
    ArraySample::restore_input();
    if (has_host_sums) {
      std::fill_n(job_.host_sums, job_.length, std::numeric_limits<float>::quiet_NaN());
    }
    stream().synchronize();  // The other streams would not wait for this one.
  }

  std::array<PinnedBuffer<float>, 3> pinned_;
  std::array<Stream, stream_count> streams_;
};

}  // namespace hipladder::vector_add
