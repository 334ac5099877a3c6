// The dot product of small integers packed in 32 bits, for the headers and the device library.
#pragma once

namespace hipladder::cpu {

/// `sum` plus the products of the fields of `a` and `b`, which have `width` bits each. A result
/// that does not fit wraps round, unless `clamp` asks for the nearest limit.
template <unsigned width, typename Sum>
constexpr Sum dot_product(unsigned a, bool a_is_signed, unsigned b, bool b_is_signed, Sum sum,
                          bool clamp) {
  constexpr long long range = 1LL << width;
  const auto low_field = [](unsigned word, bool is_signed) {
    const long long field = word % range;
    return is_signed && field >= range / 2 ? field - range : field;
  };
  long long exact = sum;
  for (unsigned shift = 0; shift < 32; shift += width)
    exact += low_field(a >> shift, a_is_signed) * low_field(b >> shift, b_is_signed);

  constexpr long long least = Sum(-1) < 0 ? -(1LL << 31) : 0;
  constexpr long long most = least + 0xffffffff;
  if (clamp) exact = exact < least ? least : exact > most ? most : exact;
  return static_cast<Sum>(exact);
}

/// The fields are signed if the sum is.
template <unsigned width, typename Sum, typename Packed>
constexpr Sum dot_product(Packed a, Packed b, Sum sum, bool clamp) {
  constexpr bool is_signed = Sum(-1) < 0;
  return dot_product<width>(__builtin_bit_cast(unsigned, a), is_signed,
                            __builtin_bit_cast(unsigned, b), is_signed, sum, clamp);
}

}  // namespace hipladder::cpu
