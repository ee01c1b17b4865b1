#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <memory>
#include <mutex>

#include "saved/file/bytes.h"
#include "saved/values/oids.h"
#include "saved/values/type_context.h"

namespace pgwisp::saved {

/// How a file holds the values of one type, whatever their layout in memory. Any thread may read with it.
class ValueForm {
 public:
  virtual ~ValueForm() = default;

  /// These two take NULL too, and frame the value by its size. One that is read may borrow from the input.
  void write(Buffer& out, Datum value) const;
  Datum read(Input& in, Arena& arena) const {
    const std::uint64_t size = in.number();
    return size == 0 ? Datum::null() : decode(in.take(size - 1), arena);
  }

  virtual void encode(Buffer& out, Datum value) const = 0;
  virtual Datum decode(std::string_view bytes, Arena& arena) const = 0;
};

/// Those of one database's types, each made when it is first asked for.
class ValueForms {
 public:
  /// For writing, and for reading.
  ValueForms(TypeContext& context, UsedOids& used) : context_(context), used_(&used) {}
  ValueForms(TypeContext& context, const OidMap& map) : context_(context), map_(&map) {}

  const ValueForm& of(Oid type);

  TypeContext& context() const { return context_; }
  Oid oid_to_write(Oid oid) const { return used_->note(oid); }
  Oid oid_as_read(std::uint64_t oid) const { return (*map_)(static_cast<Oid>(oid)); }

 private:
  TypeContext& context_;
  UsedOids* used_ = nullptr;
  const OidMap* map_ = nullptr;
  /// No latch, since making a form makes others, and may open a collation.
  std::recursive_mutex mutex_;
  boost::unordered_flat_map<Oid, std::unique_ptr<ValueForm>> forms_;
};

/// For a type that is neither a domain nor a user's base type. The first gives null unless it holds other values.
std::unique_ptr<ValueForm> make_container_form(const Type& type, ValueForms& forms);
std::unique_ptr<ValueForm> make_scalar_form(const Type& type, ValueForms& forms);

}  // namespace pgwisp::saved
