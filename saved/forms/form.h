#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "saved/file/bytes.h"
#include "saved/values/oids.h"
#include "types/datum.h"

/// How a file holds definitions. It begins with its vocabulary: the names of all members, enumerators and alternatives,
/// in the order in which it has them. Nothing else says where a member is or what number an enumerator has.
namespace pgwisp::saved {

class Reader;
class ValueForms;
class Vocabulary;
class Writer;

/// Writes and reads one C++ type.
class Form {
 public:
  virtual void write(Writer& writer, const void* value) const = 0;
  /// The value is as its type's default constructor leaves it, and must stay where it is.
  virtual void read(Reader& reader, void* value) const = 0;
  /// Its name in the vocabulary, to which it adds all that it is made of.
  virtual std::string spell(Vocabulary& vocabulary) const = 0;

 protected:
  ~Form() = default;
};

/// A record, an enum or a union: a form that the vocabulary defines by a list of words.
class Term : public Form {
 public:
  constexpr Term(std::string_view sort, std::string_view name) : sort_(sort), name_(name) {}

  std::string heading() const { return std::string(sort_).append(" ").append(name_); }
  virtual std::vector<std::string> words(Vocabulary& vocabulary) const = 0;
  std::string spell(Vocabulary& vocabulary) const final;

 protected:
  ~Term() = default;

 private:
  std::string_view sort_;
  std::string_view name_;
};

/// This build's terms.
class Vocabulary {
 public:
  void add(const Term& term);
  void write(Buffer& out) const;

 private:
  friend class Dialect;
  std::vector<std::pair<const Term*, std::vector<std::string>>> terms_;
  boost::unordered_flat_map<std::string, std::size_t> by_heading_;
};

/// A file's vocabulary in this build's terms. A member that the file lacks keeps its default. This is where a word of
/// an earlier release is to be given its new meaning.
class Dialect {
 public:
  /// Throws the first word that this build does not know.
  Dialect(std::string_view frame, const Vocabulary& own);

  /// For each of the file's words, its place among the term's.
  std::span<const std::size_t> places(const Term& term) const;

 private:
  boost::unordered_flat_map<const Term*, std::vector<std::size_t>> places_;
};

/// Writes one frame.
class Writer {
 public:
  /// Only a database's definitions hold values, and need their forms.
  explicit Writer(UsedOids& oids, ValueForms* values = nullptr) : oids_(oids), values_(values) {}

  Buffer out;

  void write_oid(Oid oid) { put_number(out, oids_.note(oid)); }
  /// What is shared is written once, and is shared again when it has been read.
  void write_shared(const Form& form, const void* value);
  /// A value does not know its type, which its holder must note first. With none, it is saved as NULL. The first note
  /// counts.
  void note_type(const OwnedDatum& value, Oid type) { types_.emplace(&value, type); }
  void write_value(const OwnedDatum& value);
  ValueForms& values() const { return *values_; }

 private:
  UsedOids& oids_;
  ValueForms* values_;
  boost::unordered_flat_map<const void*, std::size_t> shared_;
  boost::unordered_flat_map<const OwnedDatum*, Oid> types_;
};

/// One that cannot be decoded until the catalog has its type.
struct PendingValue {
  OwnedDatum* place;
  Oid type;
  std::string_view bytes;
};

/// Reads one frame, which it borrows.
class Reader {
 public:
  Reader(std::string_view frame, const Dialect& dialect, const OidMap& oids)
      : in(frame), dialect_(dialect), oids_(oids), items_left_(frame.size()) {}

  Input in;
  std::vector<PendingValue> pending_values;

  std::span<const std::size_t> places(const Term& term) const { return dialect_.places(term); }
  /// The place among the term's words of the one that comes next.
  std::size_t read_word(const Term& term);
  std::size_t read_length();
  Oid read_oid() { return oids_(static_cast<Oid>(in.number_below(std::size_t{1} << 32))); }
  std::string_view read_text();
  std::shared_ptr<void> read_shared(const Form& form, std::shared_ptr<void> (*make)());
  void read_value(OwnedDatum& value);

 private:
  /// How many shared things it would be if nothing were shared, and how deeply they lie inside each other.
  struct Extent {
    std::size_t size = 0;
    std::size_t depth = 0;
  };
  struct Shared {
    std::shared_ptr<void> value;
    const Form* form;
    Extent extent;
  };

  const Dialect& dialect_;
  const OidMap& oids_;
  std::size_t items_left_;
  std::vector<Shared> shared_;
  /// Of what has been read so far inside the innermost shared thing.
  Extent extent_;
};

}  // namespace pgwisp::saved
