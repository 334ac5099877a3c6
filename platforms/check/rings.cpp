#include "rings.hpp"

#include <unordered_map>

#include "buffers.hpp"
#include "diagnoses.hpp"

namespace hipladder::checker {

__thread bool is_releasing;
__thread bool has_fenced;

namespace {

constexpr std::size_t packet_bytes = 64;
constexpr std::size_t first_word_bytes = 4;  ///< The header may be stored with the next two bytes.
constexpr char invalid_type = 1;

/// The last store to a slot's header.
struct Header {
  CallStack store;
  bool is_released = true;
  bool is_taken = false;
};

struct Headers : std::unordered_map<Address, Header> {};

}  // namespace

void examine_ring_write(Range bytes, Mode mode) {
  const Lock lock;
  const Address slot = bytes.begin / packet_bytes * packet_bytes;
  Header& header = lasting<Headers>()[slot];
  const bool is_valid = *pointer_to(slot) != invalid_type;
  const bool is_first_word = bytes.begin == slot && bytes.bytes <= first_word_bytes;
  if (is_valid && header.is_taken) {
    report_overwritten_packet(header.store);
  } else if (is_valid && !is_first_word && bytes.begin != slot) {
    report_early_header(header.store, *pointer_to(slot));
    header.is_released = true;  // That would be the same bug again.
  }
  if (!is_first_word) has_fenced = false;
  if (bytes.begin == slot)
    header = {CallStack::here(), has_fenced || (mode == Mode::atomic_write && is_releasing)};
}

void note_ring(void* ring) {
  const Lock lock;
  Buffer& buffer = *find_global(address_of(ring));
  buffer.is_ring = buffer.is_hsas = true;
}

void note_packet_taken(const void* slot) {
  const Lock lock;
  Header& header = lasting<Headers>()[address_of(slot)];
  if (!std::exchange(header.is_released, true)) report_unreleased_header(header.store);
  header.is_taken = true;
}

}  // namespace hipladder::checker
