#include "sql/statements/portals.h"

#include <algorithm>

#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "types/text/quoting.h"

namespace pgwisp {

/// `visit` may drop the portal that it is given.
template <class Visit>
void Portals::for_each(const Visit& visit) {
  if (unnamed_.state_ != Portal::State::closed) visit(unnamed_);
  for (auto next = named_.begin(); next != named_.end();) visit((next++)->second);
}

Portal& Portals::create(std::string_view name) {
  Portal* portal = &unnamed_;
  if (name.empty()) {
    unnamed_.close();
  } else {
    const auto [entry, is_new] = named_.try_emplace(std::string(utf8::truncate(name, max_name_size)), session_);
    if (!is_new) throw SqlError(SqlState::duplicate_cursor, "cursor \"{}\" already exists", name);
    portal = &entry->second;
    portal->name = entry->first;
  }
  portal->serial_ = next_serial_++;
  return *portal;
}

Portal* Portals::find(std::string_view name) {
  if (name.empty()) return unnamed_.state_ != Portal::State::closed ? &unnamed_ : nullptr;
  const auto found = named_.find(utf8::truncate(name, max_name_size));
  return found != named_.end() ? &found->second : nullptr;
}

bool Portals::reads(Oid relation) const {
  const auto uses = [&](const CompiledStatement* query) { return query->uses(relation); };
  return unnamed_.reads(relation) || std::ranges::any_of(nested_queries, uses) ||
         std::ranges::any_of(named_, [&](const auto& entry) { return entry.second.reads(relation); });
}

void Portals::drop(Portal& portal) noexcept {
  if (portal.state_ == Portal::State::running) {
    portal.is_doomed_ = true;
  } else if (&portal == &unnamed_) {
    unnamed_.close();
  } else {
    named_.erase(named_.find(portal.name));
  }
}

void Portals::drop_all() noexcept {
  for_each([&](Portal& portal) {
    if (portal.state_ != Portal::State::running) drop(portal);
  });
}

void Portals::fail_running() noexcept {
  for_each([&](Portal& portal) {
    if (portal.state_ != Portal::State::running) return;
    portal.state_ = Portal::State::failed;
    portal.rows_.close();
    finish_run(portal);
  });
}

void Portals::drop_since(std::uint64_t mark) noexcept {
  for_each([&](Portal& portal) {
    if (portal.serial_ >= mark && !portal.is_held_) drop(portal);
  });
}

bool Portals::has_cursor_to_hold() const {
  return std::ranges::any_of(named_,
                             [](const auto& entry) { return entry.second.options_.holds && !entry.second.is_held_; });
}

void Portals::prepare_commit() {
  for_each([&](Portal& portal) {
    if (portal.is_held_) return;
    if (portal.options_.holds && portal.state_ == Portal::State::ready) {
      portal.detach();
    } else {
      drop(portal);
    }
  });
}

void Portals::commit() noexcept {
  for (auto& [name, portal] : named_) portal.is_held_ = portal.options_.holds;
}

}  // namespace pgwisp
