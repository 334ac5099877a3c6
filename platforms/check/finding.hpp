// One bug, as text and as JSON.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "kinds.hpp"
#include "source.hpp"

namespace hipladder::checker {

struct Position {
  uint3 block;
  uint3 thread;
};

/// Something that happened on a source line.
struct Event {
  std::string action;
  Frames frames;
  std::optional<Position> position;  ///< None for the host.

  std::string line() const { return frames.empty() ? "an unknown line" : frames.front().text(); }
};

struct Finding {
  Finding(Kind what, std::string summary, std::string remedy)
      : kind(what), message(std::move(summary)), advice(std::move(remedy)) {}

  Kind kind;
  std::string message;
  std::string advice;
  bool is_note = false;  ///< It may be no bug, and does not fail the program.
  std::string kernel;
  std::vector<Event> events;
  std::string buffer;
  std::optional<std::ptrdiff_t> offset;
  std::vector<std::string> other_lines;  ///< Where the same bug shows again.

  /// Two findings of one kind that share any of these are taken for the same bug.
  std::vector<std::string> marks;

  /// In a race between an atomic and a plain read, the read's instruction.
  Address plain_read = 0;
};

/// Such as "a.hpp:3 (from b.hpp:7, main.cpp:20)".
std::string describe(const Frames& frames);
std::string describe(uint3 index);

std::string to_text(const Event& event);
std::string to_json(const Event& event);
std::string to_text(const Finding& finding);
std::string to_json(const Finding& finding);
std::string json_string(std::string_view text);

}  // namespace hipladder::checker
