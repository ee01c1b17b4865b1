#include "saved/forms/form.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "saved/values/value_forms.h"
#include "types/registry.h"

namespace pgwisp::saved {
namespace {

/// Anything else is the number of an earlier one, counted from here.
enum SharedMark : std::uint8_t { nothing_shared, newly_shared, first_shared };

/// No statement can make a definition so large or so deep, but a few references could.
constexpr std::size_t largest_extent = 1 << 28;
constexpr std::size_t deepest_extent = 1 << 16;

[[noreturn]] void refuse_word(std::string_view heading, std::string_view word) {
  expect(utf8::is_valid(heading) && utf8::is_valid(word), "its vocabulary is not UTF-8");
  throw std::runtime_error(fmt::format(R"(a newer pgwisp wrote it: this one has no "{}" in "{}")", word, heading));
}

}  // namespace

std::string Term::spell(Vocabulary& vocabulary) const {
  vocabulary.add(*this);
  return std::string(name_);
}

void Vocabulary::add(const Term& term) {
  const auto [known, is_new] = by_heading_.emplace(term.heading(), terms_.size());
  const std::size_t place = known->second;
  if (is_new) {
    terms_.emplace_back(&term, std::vector<std::string>());
    std::vector<std::string> words = term.words(*this);
    terms_[place].second = std::move(words);
  }
  if (terms_[place].first != &term) throw std::logic_error("two forms are named " + term.heading());
}

void Vocabulary::write(Buffer& out) const {
  for (const auto& [term, words] : terms_) {
    put_bytes(out, term->heading());
    put_number(out, words.size());
    for (const std::string& word : words) put_bytes(out, word);
  }
}

Dialect::Dialect(std::string_view frame, const Vocabulary& own) {
  for (Input in(frame); in.remaining() > 0;) {
    const std::string heading(in.bytes());
    const auto known = own.by_heading_.find(heading);
    if (known == own.by_heading_.end()) refuse_word("its vocabulary", heading);
    const auto& [term, words] = own.terms_[known->second];
    std::vector<std::size_t>& places = places_[term];
    for (std::size_t count = in.count(); count > 0; --count) {
      const std::string_view word = in.bytes();
      const std::size_t place = std::ranges::find(words, word) - words.begin();
      if (place == words.size()) refuse_word(heading, word);
      expect(std::ranges::count(places, place) == 0, "its vocabulary has a word twice");
      places.push_back(place);
    }
  }
}

std::span<const std::size_t> Dialect::places(const Term& term) const {
  const auto found = places_.find(&term);
  expect(found != places_.end(), "its vocabulary lacks a term");
  return found->second;
}

void Writer::write_shared(const Form& form, const void* value) {
  if (value == nullptr) return put_number(out, nothing_shared);
  if (const auto known = shared_.find(value); known != shared_.end())
    return put_number(out, first_shared + known->second);
  put_number(out, newly_shared);
  form.write(*this, value);
  shared_.emplace(value, shared_.size());
}

void Writer::write_value(const OwnedDatum& value) {
  if (value.get().is_null()) return write_oid(oid::none);
  const auto noted = types_.find(&value);
  if (noted == types_.end()) throw std::logic_error("a definition holds a value whose type was not noted");
  const Oid type = noted->second;
  write_oid(type);
  if (type == oid::none) return;
  Buffer encoded;
  values_->of(type).encode(encoded, value.get());
  put_bytes(out, encoded.view());
}

std::size_t Reader::read_word(const Term& term) {
  const std::span<const std::size_t> own = places(term);
  return own[in.number_below(own.size())];
}

std::size_t Reader::read_length() {
  const std::size_t length = in.number_below(items_left_ + 1);
  items_left_ -= length;
  return length;
}

std::string_view Reader::read_text() {
  const std::string_view text = in.bytes();
  expect(text.empty() || utf8::is_valid(text), "a name is not UTF-8");
  return text;
}

std::shared_ptr<void> Reader::read_shared(const Form& form, std::shared_ptr<void> (*make)()) {
  const std::size_t mark = in.number_below(first_shared + shared_.size());
  if (mark == nothing_shared) return nullptr;
  if (mark == newly_shared) {
    const Extent outer = std::exchange(extent_, {});
    std::shared_ptr<void> value = make();
    form.read(*this, value.get());
    shared_.push_back({std::move(value), &form, {extent_.size + 1, extent_.depth + 1}});
    extent_ = outer;
  }
  const Shared& shared = mark == newly_shared ? shared_.back() : shared_[mark - first_shared];
  expect(shared.form == &form, "a reference leads to something of another kind");
  extent_ = {extent_.size + shared.extent.size, std::max(extent_.depth, shared.extent.depth)};
  expect(extent_.size <= largest_extent && extent_.depth <= deepest_extent, "a definition is too large");
  return shared.value;
}

void Reader::read_value(OwnedDatum& value) {
  const Oid type = read_oid();
  if (type == oid::none) return;
  const std::string_view bytes = in.bytes();
  pending_values.push_back({&value, type, bytes});
  // The catalog asks what a definition depends on as soon as it is given it.
  if (const Type* builtin = registry::find_type(type); builtin != nullptr && builtin->ops->names_objects)
    value.assign(Datum::of_integer(oids_(load_big_endian<Oid>(Input(bytes).take(sizeof(Oid)).data()))));
}

}  // namespace pgwisp::saved
