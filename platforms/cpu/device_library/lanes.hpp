// AMD's instructions that move data between lanes.
#pragma once

#include <hip/cpu/meetings.hpp>

namespace hipladder::cpu {

__device__ inline bool is_cdna() { return __builtin_amdgcn_wavefrontsize() == 64; }

__device__ inline int dpp_source_across_rows(int lane, int control) {
  if (!is_cdna()) __hipladder_refuse("DPP across rows needs a CDNA GPU, such as gfx942");
  if (control == 0x130) return lane < 63 ? lane + 1 : -1;  // wave_shl
  if (control == 0x134) return (lane + 1) & 63;            // wave_rol
  if (control == 0x138) return lane - 1;                   // wave_shr
  if (control == 0x13c) return (lane - 1) & 63;            // wave_ror
  if (control == 0x142) return (lane & ~15) - 1;           // row_bcast15
  if (control == 0x143) return lane >= 32 ? 31 : -1;       // row_bcast31
  __hipladder_refuse("there is no such DPP control");
}

/// The lane that a DPP control reads, or -1 if that lies outside its row or wave. A row is 16
/// lanes.
__device__ inline int dpp_source(int lane, int control) {
  const int row = lane & ~15;
  const int place = lane & 15;
  const int count = control & 15;
  if (control <= 0xff) return (lane & ~3) | (control >> 2 * (lane & 3) & 3);  // quad_perm
  if (control > 0x100 && control <= 0x10f)
    return place + count < 16 ? lane + count : -1;                                     // row_shl
  if (control > 0x110 && control <= 0x11f) return place >= count ? lane - count : -1;  // row_shr
  if (control > 0x120 && control <= 0x12f) return row | ((place - count) & 15);        // row_ror
  if (control == 0x140) return lane ^ 15;                                              // row_mirror
  if (control == 0x141) return lane ^ 7;                         // row_half_mirror
  if (control >= 0x150 && control <= 0x15f) return row | count;  // row_share, or row_newbcast
  if (control >= 0x160 && control <= 0x16f) {
    if (is_cdna()) __hipladder_refuse("DPP's row_xmask needs an RDNA GPU, such as gfx1100");
    return lane ^ count;
  }
  return dpp_source_across_rows(lane, control);
}

__device__ inline bool was_present(int lane) {
  return lane >= 0 && (__hipladder_exchange()->present >> lane & 1) != 0;
}

/// Zero from a lane that is not there.
__device__ inline unsigned pull(unsigned value, unsigned source) {
  return meet<Wait::offers>(value).met[source & (__builtin_amdgcn_wavefrontsize() - 1)];
}

INSTRUCTION("s.barrier", void) { __hipladder_wait(Wait::block); }
INSTRUCTION("wave.barrier", void) { __hipladder_wait(Wait::wave_barrier); }
INSTRUCTION("ballot.i64", Lanes, bool vote) { return meet<Wait::votes>(vote).votes; }
INSTRUCTION("ballot.i32", unsigned, bool vote) { return meet<Wait::votes>(vote).votes; }

/// `count`, plus the bits of `mask` that stand for lanes 0 to 31 and are below this lane.
INSTRUCTION("mbcnt.lo", unsigned, unsigned mask, unsigned count) {
  return count + __builtin_popcountll(mask & ((1ULL << own_lane()) - 1));
}
INSTRUCTION("mbcnt.hi", unsigned, unsigned mask, unsigned count) {
  return count + __builtin_popcountll(mask & ((1ULL << own_lane()) - 1) >> 32);
}

INSTRUCTION("readlane", unsigned, unsigned value, unsigned lane) {
  const unsigned result = pull(value, lane);
  __hipladder_check_sources(1ULL << (lane & (__builtin_amdgcn_wavefrontsize() - 1)));
  return result;
}

INSTRUCTION("readfirstlane", unsigned, unsigned value) {
  const Exchange& offers = meet<Wait::offers>(value);
  return offers.met[__builtin_ctzll(offers.present)];
}

/// Each lane pulls from the lane at `address`, which is in bytes, 4 to a lane.
INSTRUCTION("ds.bpermute", unsigned, unsigned address, unsigned value) {
  return pull(value, address / 4);
}

/// Each lane pushes. Of several that push to one lane the highest wins, and with none it gets zero.
INSTRUCTION("ds.permute", unsigned, unsigned address, unsigned value) {
  const Exchange& targets = meet<Wait::offers>(address / 4 % __builtin_amdgcn_wavefrontsize());
  int source = 63;
  while (source >= 0 && !(was_present(source) && targets.met[source] == own_lane())) --source;
  const unsigned pushed = pull(value, source);
  return source >= 0 ? pushed : 0;
}

/// With bit 15 set, `pattern` permutes each 4 lanes. Else it has masks to AND, OR and XOR a lane's
/// number with, of 5 bits each.
INSTRUCTION("ds.swizzle", unsigned, unsigned value, int pattern) {
  if (pattern >= 0xc000) __hipladder_refuse("ds_swizzle's rotate and FFT modes are not supported");
  const int lane = static_cast<int>(own_lane());
  return pull(value,
              pattern >= 0x8000
                  ? dpp_source(lane, pattern & 0xff)
                  : (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31));
}

/// A lane outside `rows` or `banks` (of 4 lanes in each row) keeps `old`. So does one with no
/// source, unless `zero_fills`.
__device__ inline unsigned move_by_dpp(unsigned old, unsigned value, int control, int rows,
                                       int banks, bool zero_fills) {
  const int lane = static_cast<int>(own_lane());
  const int source = dpp_source(lane, control);
  const unsigned moved = pull(value, source);
  if ((rows >> lane / 16 & banks >> lane % 16 / 4 & 1) == 0) return old;
  return was_present(source) ? moved : zero_fills ? 0 : old;
}

INSTRUCTION("update.dpp", unsigned, unsigned old, unsigned value, int control, int rows, int banks,
            bool zero_fills) {
  return move_by_dpp(old, value, control, rows, banks, zero_fills);
}

/// Where this would keep `old`, a GPU's result is undefined.
INSTRUCTION("mov.dpp", unsigned, unsigned value, int control, int rows, int banks,
            bool zero_fills) {
  return move_by_dpp(0, value, control, rows, banks, zero_fills);
}

/// RDNA's way between two rows: hexadecimal digit i of the selectors is the lane of the other row
/// that lane i of each reads.
INSTRUCTION("permlanex16", unsigned, unsigned old, unsigned value, unsigned low, unsigned high,
            bool /*reads_inactive*/, bool zero_fills) {
  const unsigned lane = own_lane();
  const unsigned source =
      ((lane ^ 16) & 48) | (((lane & 8) != 0 ? high : low) >> 4 * (lane & 7) & 15);
  const unsigned moved = pull(value, source);
  return was_present(static_cast<int>(source)) || zero_fills ? moved : old;
}

}  // namespace hipladder::cpu
