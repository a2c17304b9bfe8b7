#include "lib/flow/program/NameIndex.h"

#include "lib/source/Hash.h"
#include "lib/source/Words.h"

#include <algorithm>
#include <bit>

namespace revz {

static constexpr uint32_t NoEntry = UINT32_MAX;

static uint32_t shortHashOf(std::string_view Text) { return static_cast<uint32_t>(hashOf(Text)); }

static bool holdsIdentifier(std::string_view Type, std::string_view Name) {
  bool Found = false;
  eachIdentifier(Type, [&](std::string_view Part) { Found = Found || Part == Name; });
  return Found;
}

static bool mayBeType(std::string_view Text) {
  return std::ranges::any_of(Text, [](char C) { return C == ':' || C == '<' || C == '['; }) &&
         Text.find(' ') == std::string_view::npos;
}

NameIndex::Table NameIndex::tableOf(std::span<const Unit> Units) {
  // The first to ask for a name may be a rule, which this is no part of.
  const auto Unheard = ReadLog::pause();
  Table Made;
  std::vector<Entry> &Entries = Made.Entries;
  for (uint32_t Owner = 0; Owner < Units.size(); ++Owner)
    for (uint32_t String = 1; !Units[Owner].isShader() && String < Units[Owner].stringCount(); ++String) {
      const auto Add = [&](std::string_view Name) {
        Entries.push_back({shortHashOf(Name), Owner, String, NoEntry});
      };
      const std::string_view Text = Units[Owner].string(String);
      Add(Text);
      if (mayBeType(Text))
        eachIdentifier(Text, Add);
    }
  Made.Buckets.assign(std::bit_ceil(Entries.size() + 1), NoEntry);
  for (auto Index = static_cast<uint32_t>(Entries.size()); Index-- > 0;)
    Entries[Index].Next = std::exchange(Made.Buckets[Entries[Index].Hash & (Made.Buckets.size() - 1)], Index);
  return Made;
}

std::vector<NameIndex::Entry> NameIndex::entriesOf(std::string_view Name) {
  std::vector<Entry> Found;
  const auto &[Entries, Buckets] = Strings.get();
  const uint32_t Hash = shortHashOf(Name);
  for (uint32_t At = Buckets[Hash & (Buckets.size() - 1)]; At != NoEntry; At = Entries[At].Next)
    if (Entries[At].Hash == Hash)
      Found.push_back(Entries[At]);
  return Found;
}

bool NameIndex::occurs(std::string_view Name) {
  return std::ranges::any_of(entriesOf(Name), [&](const Entry &Match) {
    return holdsIdentifier(Units[Match.Owner].string(Match.String), Name);
  });
}

const std::vector<Node> &NameIndex::named(std::string_view Name) {
  return Named.get(std::string(Name), [&] {
    std::vector<Node> Found;
    for (const Entry &Match : entriesOf(Name))
      if (const Unit &Owner = Units[Match.Owner]; Owner.string(Match.String) == Name)
        for (const uint32_t Id : Owner.occurrences(Match.String))
          Found.emplace_back(&Owner, Id);
    return Found;
  });
}

static bool isReachable(Node Inner) { return Inner.enclosing(Op::File) == Inner.unit().root(); }

/// One pass in memory order is several times faster than a walk. A node's id is below its parent's.
const NameIndex::Details &NameIndex::detailsOf(const Unit &Owner) {
  return DetailsByUnit.get(&Owner, [&] {
    Details Found;
    for (uint32_t Id = 1; Id < Owner.root().id(); ++Id)
      if (const uint32_t Detail = Node(&Owner, Id).data().Detail)
        Found.emplace_back(Detail, Id);
    return Found;
  });
}

const std::vector<Node> &NameIndex::typed(std::string_view Name) {
  return Typed.get(std::string(Name), [&] {
    const auto Unheard = ReadLog::pause();
    std::vector<Node> Found;
    const std::vector<Entry> Matches = entriesOf(Name);
    for (auto Match = Matches.begin(); Match != Matches.end();) {
      const Unit &Owner = Units[Match->Owner];
      std::vector<bool> Wanted(Owner.stringCount());
      for (; Match != Matches.end() && &Units[Match->Owner] == &Owner; ++Match)
        Wanted[Match->String] = holdsIdentifier(Owner.string(Match->String), Name);
      for (const auto &[Detail, Id] : detailsOf(Owner))
        if (Wanted[Detail] && isReachable({&Owner, Id}))
          Found.emplace_back(&Owner, Id);
    }
    return Found;
  });
}

} // namespace revz
