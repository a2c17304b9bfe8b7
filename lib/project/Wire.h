// The byte form of what passes between processes and into the cache. Both ends are the same build.
// Every item is padded to four bytes, so that units can be used where they lie.
#pragma once

#include "lib/flow/Graph.h"
#include "lib/project/Outcome.h"

#include <cstring>
#include <map>
#include <set>
#include <tuple>

namespace revz::wire {

/// Bytes, with what keeps them alive.
struct SharedBytes {
  std::string_view View;
  std::shared_ptr<const void> Owner;

  static SharedBytes of(std::string Bytes) {
    const auto Held = std::make_shared<const std::string>(std::move(Bytes));
    return {*Held, Held};
  }
};

inline size_t padded(size_t Size) { return (Size + 3) & ~size_t{3}; }

// Bindings name every field, so a structure that gains one does not compile until it is added here.
inline auto fieldsOf(Span &Value) {
  auto &[Path, Begin, End] = Value;
  return std::tie(Path, Begin, End);
}
inline auto fieldsOf(Gap &Value) {
  auto &[Where, Why] = Value;
  return std::tie(Where, Why);
}
inline auto fieldsOf(Reason &Value) {
  auto &[Where, Text] = Value;
  return std::tie(Where, Text);
}
inline auto fieldsOf(Edit &Value) {
  auto &[Where, Pieces] = Value;
  return std::tie(Where, Pieces);
}
inline auto fieldsOf(Site &Value) {
  auto &[Rule, Where, Direction, DepthSpace, Level, AffectsPicture, Message, Advice, Confidence, Edits,
         Because, IsForwardAsset] = Value;
  return std::tie(Rule, Where, Direction, DepthSpace, Level, AffectsPicture, Message, Advice, Confidence,
                  Edits, Because, IsForwardAsset);
}
inline auto fieldsOf(Selection &Value) {
  auto &[Project, ShadowStaysForward, Sites] = Value;
  return std::tie(Project, ShadowStaysForward, Sites);
}
inline auto fieldsOf(Camera &Value) {
  auto &[Where, Range, Now, Buffer, FormatAt] = Value;
  return std::tie(Where, Range.Near, Range.Far, Now.Curve, Now.Format.MantissaBits, Now.Format.ExponentBits,
                  Buffer, FormatAt);
}
inline auto fieldsOf(Outcome &Value) {
  auto &[Sites, Chosen, Gaps, Failed, Marked, Vendored, Shaders, Cameras, HostFiles, ShaderFiles, Spent] =
      Value;
  return std::tie(Sites, Chosen, Gaps, Failed, Marked, Vendored, Shaders, Cameras, HostFiles, ShaderFiles);
}
inline auto fieldsOf(Parsed &Value) {
  auto &[Units, Gaps] = Value;
  return std::tie(Units, Gaps);
}
template <typename First, typename Second> auto fieldsOf(std::pair<First, Second> &Value) {
  return std::tie(Value.first, Value.second);
}

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <typename T>
concept Collection = requires(T &Items) {
  Items.size();
  typename T::value_type;
};
template <typename T>
concept Record = requires(T &Value) { fieldsOf(Value); };

class Writer {
public:
  template <typename... T> static std::string of(const T &...Values) {
    Writer Out;
    (Out.put(Values), ...);
    return std::move(Out.Bytes);
  }

private:
  void append(std::string_view Raw) { Bytes.append(Raw).append(padded(Raw.size()) - Raw.size(), '\0'); }
  void put(Scalar auto Value) { append({reinterpret_cast<const char *>(&Value), sizeof Value}); }
  void put(std::string_view Text) {
    put(static_cast<uint32_t>(Text.size()));
    append(Text);
  }
  void put(const std::string &Text) { put(std::string_view(Text)); }
  void put(const Unit &Code) { Code.serialize(Bytes); }
  void put(const Piece &Part) {
    put(std::holds_alternative<Span>(Part));
    std::visit([this](const auto &Held) { this->put(Held); }, Part);
  }
  void put(const Collection auto &Items) {
    put(static_cast<uint32_t>(Items.size()));
    for (const auto &Item : Items)
      put(Item);
  }
  template <Record T> void put(const T &Value) {
    std::apply([this](const auto &...Fields) { (this->put(Fields), ...); }, fieldsOf(const_cast<T &>(Value)));
  }

  std::string Bytes;
};

class Reader {
public:
  explicit Reader(std::string_view Bytes) : Rest(Bytes) {}
  /// Needed to read units.
  explicit Reader(const SharedBytes &Bytes) : Rest(Bytes.View), Owner(Bytes.Owner) {}

  /// False if the bytes ran out.
  template <typename... T> bool into(T &...Values) {
    (get(Values), ...);
    return Whole;
  }
  std::string_view rest() const { return Rest; }

private:
  std::string_view take(size_t Size) {
    Whole = Whole && padded(Size) <= Rest.size();
    const std::string_view Taken = Rest.substr(0, Whole ? Size : 0);
    Rest.remove_prefix(padded(Taken.size()));
    return Taken;
  }
  template <Scalar T> T next() {
    T Value{};
    if (const std::string_view Taken = take(sizeof Value); Whole)
      std::memcpy(&Value, Taken.data(), sizeof Value);
    return Value;
  }

  template <Scalar T> void get(T &Value) { Value = next<T>(); }
  void get(std::string_view &Text) { Text = take(next<uint32_t>()); }
  void get(std::string &Text) { Text = take(next<uint32_t>()); }
  void get(Unit &Code) {
    if (std::optional<Unit> Taken = Unit::deserialize(Rest, Owner))
      Code = std::move(*Taken);
    else
      Whole = false;
  }
  void get(Piece &Part) {
    if (next<bool>())
      get(Part.emplace<Span>());
    else
      get(Part.emplace<std::string>());
  }
  template <typename T> void get(std::vector<T> &Items) {
    for (auto Left = next<uint32_t>(); Left > 0 && Whole; --Left)
      get(Items.emplace_back());
  }
  template <typename T> void get(std::set<T> &Items) { getAll<T>(Items); }
  template <typename Key, typename Value> void get(std::map<Key, Value> &Items) {
    getAll<std::pair<Key, Value>>(Items);
  }
  template <typename T> void getAll(auto &Items) {
    std::vector<T> Sorted;
    get(Sorted);
    Items = {std::make_move_iterator(Sorted.begin()), std::make_move_iterator(Sorted.end())};
  }
  template <Record T> void get(T &Value) {
    std::apply([this](auto &...Fields) { (this->get(Fields), ...); }, fieldsOf(Value));
  }

  std::string_view Rest;
  std::shared_ptr<const void> Owner;
  bool Whole = true;
};

} // namespace revz::wire
