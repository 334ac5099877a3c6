#include "tools/sorting_network/listing.hpp"

#include <fmt/format.h>

#include <array>

#include "common/counted.hpp"

namespace hipladder::network {
namespace {

std::vector<Comparator<unsigned>> comparators_of(Pass pass, unsigned length) {
  std::vector<Comparator<unsigned>> comparators;
  for (unsigned item = 0; item < pass.work_items(length); ++item) {
    const Comparator<unsigned> comparator = pass.comparator(item);
    if (comparator.high < length) comparators.push_back(comparator);
  }
  return comparators;
}

}  // namespace

std::size_t Listing::pass_count() const {
  std::size_t count = 0;
  for (const ListedLaunch& launch : launches) count += launch.passes.size();
  return count;
}

std::size_t Listing::comparator_count() const {
  std::size_t count = 0;
  for (const ListedLaunch& launch : launches) {
    for (const ListedPass& pass : launch.passes) count += pass.comparators.size();
  }
  return count;
}

Listing list_network(unsigned length, unsigned workgroup) {
  Listing listing{length, workgroup, {}};
  unsigned stage = 0;
  for_each_launch(length, workgroup, [&](Launch launch) {
    listing.launches.push_back({launch.kind, {}});
    for_each_pass(launch, [&](Pass pass) {
      if (pass.flips) stage = pass.bit;
      listing.launches.back().passes.push_back(
          {pass, stage, stage - pass.bit, comparators_of(pass, length)});
    });
  });
  return listing;
}

std::string_view name_of(LaunchKind kind) {
  constexpr std::array names{"local_sort", "big_flip", "big_disperse", "local_disperse"};
  return names[static_cast<std::size_t>(kind)];
}

std::string describe_size(const Listing& listing) {
  return fmt::format("{}, workgroup of {}", counted(listing.length, "key"), listing.workgroup);
}

std::string describe_counts(const Listing& listing) {
  return fmt::format("{}, {}, {}", counted(listing.comparator_count(), "comparator"),
                     counted(listing.pass_count(), "pass", "passes"),
                     counted(listing.launches.size(), "launch", "launches"));
}

std::string describe(const ListedPass& pass) {
  return fmt::format("stage {}, pass {}: {} of height {}", pass.stage, pass.index_in_stage,
                     pass.shape.flips ? "flip" : "disperse", pass.shape.height());
}

}  // namespace hipladder::network
