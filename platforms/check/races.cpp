#include "races.hpp"

#include "diagnoses.hpp"
#include "report.hpp"

namespace hipladder::checker {
namespace {

bool is_own(Access access, Mode mode, const Thread& thread) {
  return access.mode() == mode && access.rank() == thread.rank && access.time() >= clock.block;
}

/// The atomics on one element have an order, so the thread that draws the last ticket may reset the
/// counter with a plain store. Were it not the last, the next atomic would race with that store.
bool follows_the_atomics(const Thread& thread, const Race& race) {
  const Mode earlier = race.earlier.mode();
  if (earlier != Mode::atomic_read && earlier != Mode::atomic_write) return false;
  if (is_read(race.later.mode())) return false;
  const Sharers& tickets = race.buffer->shadow.atomic_cell(race.offset)->writers;
  const auto is_seen_ticket = [&](Access access) {
    return is_own(access, Mode::atomic_write, thread) ||
           (access.mode() == Mode::atomic_write && access.time() >= clock.block &&
            access.time() < clock.barrier && race.earlier.time() < clock.block);
  };
  return is_seen_ticket(tickets.furthest) || is_seen_ticket(tickets.newest);
}

}  // namespace

void examine_conflict(const Thread& thread, const Race& race) {
  const Pause pause;
  if (precedes(race.earlier, thread) || follows_the_atomics(thread, race)) return;
  // Volatile writes pass the caches, so the second has no stale copy to be rid of.
  const bool are_volatile =
      race.earlier.mode() == Mode::flag_write && race.later.mode() == Mode::flag_write;
  if (!are_volatile || !lacks_only_acquire(race.earlier, thread)) report_race(race, thread);
}

void check_narrow_atomic(const Thread& thread, const Buffer& buffer, std::size_t offset,
                         Access access) {
  if (buffer.is_shared() || !buffer.shadow.has_atomics() || !buffer.shadow.fits_elements(offset, 0))
    return;
  const Sharers& writers = buffer.shadow.atomic_cell(offset)->writers;
  for (const Access earlier : {writers.furthest, writers.newest}) {
    if (earlier.time() < clock.block && !precedes(earlier, thread))
      report_race({&buffer, offset, earlier, access}, thread);
  }
}

void excuse_guess(const Thread& thread, const Buffer& buffer, std::size_t offset) {
  if (!buffer.shadow.fits_elements(offset, 0)) return;
  const Pause pause;
  const Cell& cell = *buffer.shadow.cell(offset);
  for (const Access access : {cell.readers.furthest, cell.readers.newest}) {
    if (is_own(access, Mode::read, thread) && access.time() >= clock.barrier) {
      excuse_read(access.instruction());
    }
  }
}

}  // namespace hipladder::checker
