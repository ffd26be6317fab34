// Plain structures as bytes, for the cache and for helper processes. A
// type takes part by listing its fields once, in a `fieldsOf` function that
// argument-dependent lookup finds. The same build reads what it wrote, so there
// are no names and no versions.

#ifndef DOCPROOF_SUPPORT_SERIAL_H
#define DOCPROOF_SUPPORT_SERIAL_H

#include "lib/support/Text.h"

#include <cstring>

namespace docproof {

class Encoder {
public:
  template <typename... T> void operator()(const T &...Values) { (put(Values), ...); }
  std::string Bytes;

private:
  template <typename T> void put(const T &Value) {
    if constexpr (requires { fieldsOf(const_cast<T &>(Value), *this); }) {
      fieldsOf(const_cast<T &>(Value), *this);
    } else if constexpr (requires { Value.has_value(); }) {
      put(Value.has_value());
      if (Value)
        put(*Value);
    } else if constexpr (requires { Value.first; }) {
      (*this)(Value.first, Value.second);
    } else if constexpr (std::is_convertible_v<T, StringRef>) {
      put(Value.size());
      Bytes += Value;
    } else if constexpr (requires { Value.size(); }) {
      put(size_t{Value.size()});
      for (const auto &Element : Value)
        put(Element);
    } else {
      static_assert(std::is_trivially_copyable_v<T>);
      Bytes.append(reinterpret_cast<const char *>(&Value), sizeof Value);
    }
  }
};

class Decoder {
public:
  explicit Decoder(StringRef Bytes) : Rest(Bytes) {}
  template <typename... T> void operator()(T &...Values) { (get(Values), ...); }
  bool succeeded() const { return IsSound && Rest.empty(); }

private:
  StringRef take(size_t Size) {
    IsSound &= Size <= Rest.size();
    StringRef Taken = Rest.take_front(Size);
    Rest = Rest.substr(Size);
    return Taken;
  }

  template <typename T> T next() {
    T Value{};
    get(Value);
    return Value;
  }

  template <typename T> void get(T &Value) {
    if constexpr (requires { fieldsOf(Value, *this); }) {
      fieldsOf(Value, *this);
    } else if constexpr (requires { Value.has_value(); }) {
      if (next<bool>())
        get(Value.emplace());
    } else if constexpr (requires { Value.first; }) {
      (*this)(Value.first, Value.second);
    } else if constexpr (std::is_convertible_v<T, StringRef>) {
      // A StringRef points into the bytes.
      Value = take(next<size_t>());
    } else if constexpr (requires { typename T::key_type; }) {
      auto Count = next<size_t>();
      if constexpr (requires { Value.reserve(Count); })
        Value.reserve(std::min(Count, Rest.size()));
      for (; Count > 0 && IsSound; --Count)
        if constexpr (requires { typename T::mapped_type; })
          Value.insert(next<std::pair<typename T::key_type, typename T::mapped_type>>());
        else
          Value.insert(next<typename T::key_type>());
    } else if constexpr (requires { Value.size(); }) {
      for (auto Count = next<size_t>(); Count > 0 && IsSound; --Count)
        get(Value.emplace_back());
    } else if (StringRef Taken = take(sizeof Value); IsSound) {
      std::memcpy(static_cast<void *>(&Value), Taken.data(), sizeof Value);
    }
  }

  StringRef Rest;
  bool IsSound = true;
};

template <typename T> std::string encode(const T &Value) {
  Encoder Write;
  Write(Value);
  return std::move(Write.Bytes);
}

template <typename T> std::optional<T> decode(const std::optional<std::string> &Bytes) {
  if (!Bytes)
    return std::nullopt;
  T Value{};
  Decoder Read(*Bytes);
  Read(Value);
  return Read.succeeded() ? std::optional(std::move(Value)) : std::nullopt;
}

} // namespace docproof

#endif
