/// A look-up in a large table waits for memory three times: for the leaf, the version and the row. Where a client
/// has sent many ahead, those waits can overlap. Nothing here changes what any message does.
#include <algorithm>
#include <array>

#include "protocol/frontend.h"
#include "sql/session/session.h"
#include "sql/session/session_state.h"
#include "sql/session/wire_values.h"
#include "storage/database.h"

namespace pgwisp {
namespace {

using protocol::Frontend;

constexpr std::size_t longest_key = 64;

/// The next message that is whole and among those of a batch. After any other, a name may mean another statement.
std::optional<protocol::Message> take_batched_message(std::string_view& input) {
  if (input.size() < protocol::header_size) return std::nullopt;
  const Frontend type{input.front()};
  const std::size_t size = std::size_t{load_big_endian<std::uint32_t>(input.data() + 1)} - 4;
  const bool is_batched =
      type == Frontend::bind || type == Frontend::describe || type == Frontend::execute || type == Frontend::sync;
  if (!is_batched || size > input.size() - protocol::header_size) return std::nullopt;
  const protocol::Message message{input.front(), input.substr(protocol::header_size, size)};
  input.remove_prefix(protocol::header_size + size);
  return message;
}

/// The keys that some Bind messages will look up.
class ComingKeys {
 public:
  explicit ComingKeys(SessionState& session) : session_(session) {}

  void add(const protocol::Bind& bind) {
    const PreparedStatement* statement = session_.statements().find(bind.statement);
    if (statement == nullptr) return;
    __builtin_prefetch(statement->text().data());
    const CompiledStatement& compiled = *statement->compiled();
    const auto [index, parameter] = compiled.first_look_up;
    if (index == storage::no_store || parameter >= bind.parameters.size()) return;
    auto value = bind.parameters.begin();
    for (std::size_t skipped = 0; skipped < parameter; ++skipped) ++value;
    if (!*value || (*value)->size() > longest_key) return;
    const Datum key = read_wire_value(*value, protocol::format_at(bind.parameter_formats, parameter),
                                      compiled.parameter_types[parameter], session_, session_.scratch());
    keys_[count_++] = {index, key};
  }

  void prefetch() {
    for (std::size_t first = 0; first < count_; ++first) {
      const storage::StoreId index = keys_[first].first;
      if (index == storage::no_store) continue;
      std::array<Datum, storage::most_prefetched_keys> values;
      std::size_t size = 0;
      for (auto& [its_index, key] : std::span(keys_).subspan(first, count_ - first)) {
        if (its_index != index) continue;
        its_index = storage::no_store;
        values[size++] = key;
      }
      if (size > 1) session_.transaction().database().prefetch(index, {values.data(), size});
    }
  }

 private:
  SessionState& session_;
  std::array<std::pair<storage::StoreId, Datum>, storage::most_prefetched_keys> keys_;
  std::size_t count_ = 0;
};

}  // namespace

std::size_t Session::look_ahead(std::string_view input) {
  ComingKeys keys(*state_);
  std::size_t seen = 0;
  try {
    for (std::size_t binds = 0; binds < storage::most_prefetched_keys; ++seen) {
      const std::optional<protocol::Message> message = take_batched_message(input);
      if (!message) break;
      if (Frontend{message->type} != Frontend::bind) continue;
      ++binds;
      keys.add(protocol::decode_bind(message->body));
    }
  } catch (const SqlError&) {
    return seen + 1;  // the message will fail in its turn
  }
  keys.prefetch();
  return seen;
}

}  // namespace pgwisp
