#include "saved/forms/describe.h"

#include <stdexcept>

#include "conversion/utf8.h"
#include "runtime/interrupts.h"

namespace pgwisp::saved {
namespace {

class OidForm final : public Form {
  void write(Writer& writer, const void* value) const override { writer.write_oid(*static_cast<const Oid*>(value)); }
  void read(Reader& reader, void* value) const override { *static_cast<Oid*>(value) = reader.read_oid(); }
  std::string spell(Vocabulary&) const override { return "oid"; }
};

class TextForm final : public Form {
  void write(Writer& writer, const void* value) const override {
    utf8::validate(*static_cast<const std::string*>(value));
    put_bytes(writer.out, *static_cast<const std::string*>(value));
  }
  void read(Reader& reader, void* value) const override { *static_cast<std::string*>(value) = reader.read_text(); }
  std::string spell(Vocabulary&) const override { return "text"; }
};

class BlobForm final : public Form {
  void write(Writer& writer, const void* value) const override {
    put_bytes(writer.out, static_cast<const Blob*>(value)->bytes);
  }
  void read(Reader& reader, void* value) const override { static_cast<Blob*>(value)->bytes = reader.in.bytes(); }
  std::string spell(Vocabulary&) const override { return "bytes"; }
};

class DatumForm final : public Form {
  void write(Writer& writer, const void* value) const override {
    writer.write_value(*static_cast<const OwnedDatum*>(value));
  }
  void read(Reader& reader, void* value) const override { reader.read_value(*static_cast<OwnedDatum*>(value)); }
  std::string spell(Vocabulary&) const override { return "value"; }
};

}  // namespace

const Form& form_for(Tag<Oid>) { return the_form<OidForm>; }
const Form& form_for(Tag<std::string>) { return the_form<TextForm>; }
const Form& form_for(Tag<Blob>) { return the_form<BlobForm>; }
const Form& form_for(Tag<OwnedDatum>) { return the_form<DatumForm>; }

void fail_enumerator(const Term& term) { throw std::logic_error("a value has no name in " + term.heading()); }

void RecordForm::write(Writer& writer, const void* value) const {
  check_stack_depth();
  if (before_ != nullptr) before_(value, writer);
  for (const Member& member : members_) member.form().write(writer, member.inside(const_cast<void*>(value)));
}

void RecordForm::read(Reader& reader, void* value) const {
  check_stack_depth();
  for (const std::size_t place : reader.places(*this)) {
    const Member& member = members_[place];
    member.form().read(reader, member.inside(value));
  }
  if (after_ != nullptr) after_(value);
}

std::vector<std::string> RecordForm::words(Vocabulary& vocabulary) const {
  std::vector<std::string> words;
  words.reserve(members_.size());
  for (const Member& member : members_)
    words.push_back(std::string(member.name).append(": ").append(member.form().spell(vocabulary)));
  return words;
}

}  // namespace pgwisp::saved
