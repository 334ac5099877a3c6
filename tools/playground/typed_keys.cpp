#include "tools/playground/typed_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "common/keys/excerpt.hpp"
#include "common/keys/text_file.hpp"
#include "common/keys/text_numbers.hpp"
#include "platforms/host/error.hpp"
#include "verify/order.hpp"

namespace hipladder::playground {
namespace {

double read_key(std::string_view field) {
  const auto refuse = [field](std::string_view complaint) {
    return Error(ExitCode::bad_input, fmt::format("{} {}.", excerpt(field), complaint));
  };
  double key = 0;
  const text::NumberFault fault = text::parse_number(field, key);
  if (fault == text::NumberFault::not_a_number) throw refuse("is not a number");
  if (fault != text::NumberFault::none) throw refuse("is out of range");

  // A key this short fits beside its bar, and no two of them round to the same double.
  constexpr std::size_t longest = std::numeric_limits<double>::digits10;
  if (field.size() > longest) throw refuse(fmt::format("is longer than {} characters", longest));
  return key;
}

/// A key file's message as a sentence about a field, which has only one line.
std::string about_the_field(std::string message) {
  constexpr std::string_view place = "line 1: ";
  if (message.compare(0, place.size(), place) == 0) message.erase(0, place.size());
  return message + '.';
}

text::Fields find_keys(std::string_view line, text::Notes& notes) {
  try {
    return text::find_list({1, line}, {}, notes);
  } catch (const BadContent& fault) {
    throw Error(ExitCode::bad_input, about_the_field(fault.what()));
  }
}

}  // namespace

TypedKeys read_typed_keys(std::string_view line) {
  text::Notes remarks;
  const text::Fields fields = find_keys(line, remarks);
  for (std::string& remark : remarks) remark = about_the_field(remark);
  std::vector<TypedKey> keys;
  std::vector<double> values;
  fields([&](Span field) {
    values.push_back(read_key(field.text));
    keys.push_back({std::string(field.text), 0});
  });
  if (keys.empty() || keys.size() > max_typed_keys) {
    throw Error(ExitCode::bad_input,
                fmt::format("Type from 1 to {} keys, not {}.", max_typed_keys, keys.size()));
  }

  for (std::size_t index = 0; index < keys.size(); ++index) {
    const auto sorts_before = [&](double other) { return verify::is_less(other, values[index]); };
    keys[index].rank =
        static_cast<unsigned>(std::count_if(values.begin(), values.end(), sorts_before));
  }
  return {keys, remarks};
}

}  // namespace hipladder::playground
