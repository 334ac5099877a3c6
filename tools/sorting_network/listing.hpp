// The schedule of hipladder/network.hpp, written out comparator by comparator.
#pragma once

#include <hipladder/network.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace hipladder::network {

/// The least power of two at which every workgroup shows all four kinds of launch.
inline constexpr unsigned max_listed_length = 8 * max_workgroup;

struct ListedPass {
  Pass shape;
  unsigned stage;
  unsigned index_in_stage;
  std::vector<Comparator<unsigned>> comparators;
};

struct ListedLaunch {
  LaunchKind kind;
  std::vector<ListedPass> passes;
};

struct Listing {
  unsigned length;
  unsigned workgroup;
  std::vector<ListedLaunch> launches;

  [[nodiscard]] std::size_t pass_count() const;
  [[nodiscard]] std::size_t comparator_count() const;
};

/// `workgroup` is a power of two.
Listing list_network(unsigned length, unsigned workgroup);

std::string_view name_of(LaunchKind kind);

/// "16 keys, workgroup of 2"
std::string describe_size(const Listing& listing);

/// "80 comparators, 10 passes, 6 launches"
std::string describe_counts(const Listing& listing);

/// "stage 2, pass 0: flip of height 8"
std::string describe(const ListedPass& pass);

}  // namespace hipladder::network
