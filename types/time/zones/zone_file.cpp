// Zones that are read from TZif files (RFC 8536). Debian 12's cctz refuses some slim files and misreads others.
#include <algorithm>
#include <array>

#include "base/ascii.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "types/time/calendar.h"
#include "types/time/timestamp.h"
#include "types/time/zones/zone_rules.h"

namespace pgwisp {
namespace {

/// The parts of a file's data. From version 2 on there are two blocks, and the second has 64-bit times.
struct Block {
  Block(ByteReader& file, std::size_t bytes_of_time) : time_size(bytes_of_time) {
    constexpr std::size_t bytes_before_counts = 20;
    constexpr std::size_t state_size = 6;
    file.take(bytes_before_counts);
    const auto count = [&]() -> std::size_t { return file.read<std::uint32_t>(); };
    const auto [utc_flags, standard_flags, leap_seconds, changes, state_count, letter_count] =
        std::array{count(), count(), count(), count(), count(), count()};
    times = file.take(changes * time_size);
    state_indexes = file.take(changes);
    states = file.take(state_count * state_size);
    letters = file.take(letter_count);
    file.take(leap_seconds * (time_size + sizeof(std::int32_t)) + standard_flags + utc_flags);
  }

  std::size_t time_size;
  std::string_view times;
  std::string_view state_indexes;
  std::string_view states;
  std::string_view letters;
};

/// A list of changes, and the rule in the file's footer, which holds from the last of them.
class FileRules final : public TimeZone::Rules {
 public:
  /// Throws if the block is malformed.
  FileRules(const Block& block, std::string_view footer) : letters_(block.letters), footer_(parse_posix_zone(footer)) {
    std::vector<ZoneState> kinds;
    for (ByteReader states(block.states); states.remaining() > 0;) {
      kinds.push_back(
          {states.read<std::int32_t>(), states.read<std::uint8_t>() != 0, &letters_.at(states.read<std::uint8_t>())});
    }
    states_.push_back(kinds.at(0));
    ByteReader times(block.times);
    for (const unsigned char index : block.state_indexes) {
      const std::int64_t time = block.time_size == 4 ? times.read<std::int32_t>() : times.read<std::int64_t>();
      changes_.push_back(std::max(time, before_any_date) - epoch_in_unix_seconds);
      states_.push_back(kinds.at(index));
    }
  }

  ZoneState at_utc(std::int64_t seconds) const override {
    return footer_holds_at(seconds) ? footer_->at_utc(seconds) : states_[changes_until(seconds)];
  }

  std::int32_t offset_of_local(std::int64_t seconds) const override {
    const std::size_t next = changes_until(seconds - seconds_per_day);
    if (next == changes_.size()) return footer_ != nullptr ? footer_->offset_of_local(seconds) : states_.back().offset;
    const std::int32_t after = states_[next + 1].offset;
    return seconds - after >= changes_[next] ? after : states_[next].offset;
  }

  std::optional<std::int32_t> fixed_offset() const override {
    const std::int32_t offset = states_[0].offset;
    const bool is_fixed = std::ranges::all_of(states_, [&](const ZoneState& state) { return state.offset == offset; });
    return is_fixed && (footer_ == nullptr || footer_->fixed_offset()) ? std::optional(offset) : std::nullopt;
  }

  std::optional<ZoneState> meaning_of(std::string_view abbreviation, std::int64_t seconds) const override {
    const std::optional<ZoneState> last =
        footer_ != nullptr ? footer_->meaning_of(abbreviation, seconds) : std::nullopt;
    if (last && footer_holds_at(seconds)) return last;
    const std::size_t now = changes_until(seconds);
    for (std::size_t index = now; index > 0; --index) {
      if (states_[index].abbreviation == abbreviation) return states_[index];
    }
    for (std::size_t index = now + 1; index < states_.size(); ++index) {
      if (states_[index].abbreviation == abbreviation) return states_[index];
    }
    return !last && states_[0].abbreviation == abbreviation ? states_[0] : last;
  }

  void add_abbreviations(std::set<std::string_view>& all) const override {
    for (const ZoneState& state : states_) all.insert(state.abbreviation);
    if (footer_ != nullptr) footer_->add_abbreviations(all);
  }

 private:
  static constexpr std::int64_t before_any_date = -(std::int64_t{1} << 59);

  std::size_t changes_until(std::int64_t seconds) const {
    return std::ranges::upper_bound(changes_, seconds) - changes_.begin();
  }
  bool footer_holds_at(std::int64_t seconds) const {
    return footer_ != nullptr && (changes_.empty() || seconds >= changes_.back());
  }

  /// The abbreviations, each ended by a zero byte.
  const std::string letters_;
  const std::shared_ptr<const TimeZone::Rules> footer_;
  std::vector<std::int64_t> changes_;
  /// The state before all changes, and that after each.
  std::vector<ZoneState> states_;
};

}  // namespace

std::shared_ptr<const TimeZone::Rules> parse_zone_file(std::string_view bytes) {
  if (!bytes.starts_with("TZif")) return nullptr;
  try {
    ByteReader file(bytes);
    const Block first(file, sizeof(std::int32_t));
    if (file.remaining() == 0) return std::make_shared<FileRules>(first, "");
    const Block second(file, sizeof(std::int64_t));
    return std::make_shared<FileRules>(second, ascii::trim(file.take_rest()));
  } catch (const SqlError&) {
    return nullptr;
  } catch (const std::out_of_range&) {
    return nullptr;
  }
}

}  // namespace pgwisp
