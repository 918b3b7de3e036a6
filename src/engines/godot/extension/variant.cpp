#include "engines/godot/extension/variant.h"

#include <algorithm>

namespace comarca::godot {
namespace {

GDExtensionInterfaceGetProcAddress get_engine_address = nullptr;

void destroy(GDExtensionVariantType type, void* value) {
  call_engine<GDExtensionInterfaceVariantGetPtrDestructor>("variant_get_ptr_destructor",
                                                           type)(value);
}

void wrap(GDExtensionVariantType type, void* variant, void* value) {
  call_engine<GDExtensionInterfaceGetVariantFromTypeConstructor>(
      "get_variant_from_type_constructor", type)(variant, value);
}

void unwrap(GDExtensionVariantType type, void* value, const void* variant) {
  call_engine<GDExtensionInterfaceGetVariantToTypeConstructor>(
      "get_variant_to_type_constructor", type)(value, const_cast<void*>(variant));
}

}  // namespace

void connect_to_engine(GDExtensionInterfaceGetProcAddress get_address) {
  get_engine_address = get_address;
}

GDExtensionInterfaceFunctionPtr engine_function(const char* name) {
  return get_engine_address(name);
}

Name::Name(const char* text) {
  call_engine<GDExtensionInterfaceStringNameNewWithLatin1Chars>("string_name_new_with_latin1_chars",
                                                                get(), text, GDExtensionBool(1));
}

Variant::Variant(double number) { wrap(GDEXTENSION_VARIANT_TYPE_FLOAT, storage_.data(), &number); }

Variant::Variant(std::string_view text) {
  std::uintptr_t string = 0;
  call_engine<GDExtensionInterfaceStringNewWithUtf8CharsAndLen2>(
      "string_new_with_utf8_chars_and_len2", &string, text.data(), std::ssize(text));
  wrap(GDEXTENSION_VARIANT_TYPE_STRING, storage_.data(), &string);
  destroy(GDEXTENSION_VARIANT_TYPE_STRING, &string);
}

Variant::~Variant() {
  call_engine<GDExtensionInterfaceVariantDestroy>("variant_destroy", storage_.data());
}

Variant Variant::copy_of(GDExtensionConstVariantPtr value) {
  Variant copy;
  call_engine<GDExtensionInterfaceVariantNewCopy>("variant_new_copy", copy.storage_.data(), value);
  return copy;
}

void Variant::copy_to(GDExtensionVariantPtr place) const {
  call_engine<GDExtensionInterfaceVariantNewCopy>("variant_new_copy", place, storage_.data());
}

Variant Variant::empty(GDExtensionVariantType type) {
  Variant value;
  GDExtensionCallError error{};
  call_engine<GDExtensionInterfaceVariantConstruct>("variant_construct", type,
                                                    value.storage_.data(), nullptr, 0, &error);
  return value;
}

Variant Variant::bytes(std::span<const std::byte> data) {
  constexpr GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
  Variant array = empty(type);
  if (data.empty()) return array;
  array.call("resize", Variant(double(data.size())));
  void* inner = call_engine<GDExtensionInterfaceVariantGetPtrInternalGetter>(
      "variant_get_ptr_internal_getter", type)(array.storage_.data());
  std::uint8_t* first = call_engine<GDExtensionInterfacePackedByteArrayOperatorIndex>(
      "packed_byte_array_operator_index", inner, 0);
  std::ranges::copy(data, reinterpret_cast<std::byte*>(first));
  return array;
}

double Variant::number() const {
  double value = 0;
  unwrap(GDEXTENSION_VARIANT_TYPE_FLOAT, &value, storage_.data());
  return value;
}

std::string Variant::text() const {
  std::uintptr_t string = 0;
  unwrap(GDEXTENSION_VARIANT_TYPE_STRING, &string, storage_.data());
  const auto encode = [&](char* to, GDExtensionInt capacity) {
    return call_engine<GDExtensionInterfaceStringToUtf8Chars>("string_to_utf8_chars", &string, to,
                                                              capacity);
  };
  std::string utf8(encode(nullptr, 0), ' ');
  encode(utf8.data(), std::ssize(utf8));
  destroy(GDEXTENSION_VARIANT_TYPE_STRING, &string);
  return utf8;
}

void Variant::set(std::string_view key, const Variant& value) {
  GDExtensionBool is_valid = 0;
  call_engine<GDExtensionInterfaceVariantSetKeyed>("variant_set_keyed", storage_.data(),
                                                   Variant(key).storage_.data(),
                                                   value.storage_.data(), &is_valid);
}

void Variant::call(const char* method, const Variant& argument) {
  std::uintptr_t name = 0;
  call_engine<GDExtensionInterfaceStringNameNewWithLatin1Chars>("string_name_new_with_latin1_chars",
                                                                &name, method, GDExtensionBool(0));
  const GDExtensionConstVariantPtr arguments = argument.storage_.data();
  Variant result;
  GDExtensionCallError error{};
  call_engine<GDExtensionInterfaceVariantCall>("variant_call", storage_.data(), &name, &arguments,
                                               1, result.storage_.data(), &error);
  destroy(GDEXTENSION_VARIANT_TYPE_STRING_NAME, &name);
}

}  // namespace comarca::godot
