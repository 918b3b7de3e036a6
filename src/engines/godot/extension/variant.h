// Godot's values, through the C interface of GDExtension.
#pragma once

#include <gdextension_interface.h>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace comarca::godot {

/// Must be called before anything else here.
void connect_to_engine(GDExtensionInterfaceGetProcAddress get_address);
GDExtensionInterfaceFunctionPtr engine_function(const char* name);

/// Calls the engine's function of that name and type.
template <class Function, class... Arguments>
auto call_engine(const char* name, Arguments... arguments) {
  return reinterpret_cast<Function>(engine_function(name))(arguments...);
}

/// A StringName that is never freed. `text` must be a literal.
class Name {
 public:
  explicit Name(const char* text);
  void* get() { return static_cast<void*>(&storage_); }

 private:
  void* storage_ = nullptr;
};

class Variant {
 public:
  Variant() = default;
  explicit Variant(double number);
  explicit Variant(std::string_view text);
  Variant(Variant&& other) noexcept : storage_(std::exchange(other.storage_, {})) {}
  Variant& operator=(Variant&& other) = delete;
  ~Variant();

  static Variant copy_of(GDExtensionConstVariantPtr value);
  static Variant bytes(std::span<const std::byte> data);
  /// An empty value of a type, such as a Dictionary.
  static Variant empty(GDExtensionVariantType type);

  double number() const;
  std::string text() const;
  /// For a Dictionary.
  void set(std::string_view key, const Variant& value);
  /// For an Array.
  void append(const Variant& value) { call("append", value); }
  void copy_to(GDExtensionVariantPtr place) const;

 private:
  void call(const char* method, const Variant& argument);

  /// As large as it is in an engine of double precision. Zeros are the value null.
  std::array<std::uint64_t, 5> storage_{};
};

}  // namespace comarca::godot
