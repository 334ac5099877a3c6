#pragma once

#include "common/arrays/array_sample.hpp"
#include "kernels/reduction/job.hpp"
#include "verify/arrays/exact.hpp"
#include "verify/arrays/inputs.hpp"

namespace hipladder::reduction {

ArrayLadder<Job> ladder();

struct Settings {
  std::size_t length = 100'003;

  void add_flags(CommandLine& line) { add_length(line, length, "numbers"); }
};

class Reduction : public ArraySample<Job, Settings> {
 public:
  using ArraySample::ArraySample;

 private:
  Problem set_up(Progress& /*progress*/) override {
    const std::size_t length = job_.length = settings_.length;
    const std::size_t bytes = length * sizeof(unsigned);
    const std::string description = "summing " + std::to_string(length) + " u32 numbers";
    admit(description, bytes, 1);

    const std::vector<unsigned> numbers = verify::random_words(length, options().seed);
    expect(verify::total(numbers));
    job_.numbers = upload(numbers);

    facts_ = {{"length", length}};
    return {description, static_cast<double>(bytes), "B"};
  }
};

}  // namespace hipladder::reduction
