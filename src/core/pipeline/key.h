// Cache keys, derived from the values that a piece of work reads.
#pragma once

#include <memory>
#include <optional>
#include <ranges>
#include <tuple>

#include "core/geometry/lattice.h"
#include "core/geometry/seed.h"
#include "core/pipeline/params.h"

namespace comarca {

/// An immutable, shared value with its cache key. Equal values have equal keys.
template <class T>
struct Keyed : std::shared_ptr<const T> {
  Hash key = 0;

  /// Lets a function take either the value or the owning pointer.
  operator const T&() const { return **this; }  // NOLINT(google-explicit-constructor)
};

template <class T>
Keyed<T> keyed(T value, Hash key) {
  return {std::make_shared<const T>(std::move(value)), key};
}

/// Lists the members of a plain struct for `key_of`; overload it to give another struct a key. The
/// structured binding makes the compiler complain when a member is added but not listed.
inline auto members_of(const Box& box) {
  const auto& [low, high] = box;
  return std::tie(low, high);
}

inline auto members_of(const Lattice& lattice) {
  const auto& [spacing, cols, rows, first_col, first_row, phase, stretch] = lattice;
  return std::tie(spacing, cols, rows, first_col, first_row, phase, stretch);
}

inline auto members_of(const Period& period) { return std::tie(period.size); }

template <class... Values>
Hash key_of(const Values&... values);

/// Folds one value into a key.
template <class T>
Hash mix_key(Hash state, const T& value) {
  if constexpr (std::is_floating_point_v<T>) {
    return mix(state, std::bit_cast<Hash>(double(value)));
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    return mix(state, Hash(value));
  } else if constexpr (std::is_same_v<T, Seed>) {
    state = mix(state, value.hash);
    return value.period.any() ? mix_key(state, value.period.size) : state;
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    return mix(state, std::string_view(value));
  } else if constexpr (requires { Hash(value.key); }) {
    return mix(state, value.key);
  } else if constexpr (requires { members_of(value); }) {
    return mix(state,
               std::apply([](const auto&... all) { return key_of(all...); }, members_of(value)));
  } else if constexpr (requires(T & params) { describe(params); }) {
    // `describe` only takes addresses, so the cast is safe.
    return hash_values(state, describe(const_cast<T&>(value)));
  } else if constexpr (requires { value.has_value(); }) {
    return value ? mix_key(state, *value) : mix(state, "none");
  } else if constexpr (std::ranges::sized_range<T>) {
    for (const auto& item : value) state = mix_key(state, item);
    return mix(state, std::size(value));
  } else {
    for (int i = 0; i < T::length(); ++i) state = mix_key(state, value[i]);  // a GLM vector
    return state;
  }
}

/// The cache key of some values: numbers, strings, vectors, lists, optionals, parameter structs,
/// and anything with a `key` member or a `members_of` overload.
template <class... Values>
Hash key_of(const Values&... values) {
  Hash state = 0;
  ((state = mix_key(state, values)), ...);
  return state;
}

}  // namespace comarca
