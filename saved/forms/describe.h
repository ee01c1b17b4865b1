#pragma once

#include <array>
#include <bit>
#include <boost/preprocessor/seq/for_each.hpp>
#include <boost/preprocessor/stringize.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>
#include <optional>
#include <variant>

#include "saved/forms/form.h"

/// The form of a type is an overload of `form_for`. Those of numbers, strings and containers are here, and the macros
/// at the end make those of structs and enums. A type that has none does not compile.
namespace pgwisp::saved {

template <class T>
struct Tag {};

template <class T>
const Form& form_of() {
  return form_for(Tag<T>());
}

/// Every `std::uint32_t` is taken for an OID, and every `std::string` for UTF-8.
const Form& form_for(Tag<Oid>);
const Form& form_for(Tag<std::string>);
const Form& form_for(Tag<OwnedDatum>);

/// Any bytes.
struct Blob {
  std::string bytes;
};
const Form& form_for(Tag<Blob>);

template <class T>
class NumberForm final : public Form {
  void write(Writer& writer, const void* value) const override {
    const T number = *static_cast<const T*>(value);
    if constexpr (std::is_floating_point_v<T>) {
      writer.out.append_big_endian(std::bit_cast<std::uint64_t>(double{number}));
    } else {
      put_signed(writer.out, static_cast<std::int64_t>(number));
    }
  }
  void read(Reader& reader, void* value) const override {
    if constexpr (std::is_floating_point_v<T>) {
      *static_cast<T*>(value) = std::bit_cast<double>(load_big_endian<std::uint64_t>(reader.in.take(8).data()));
    } else {
      *static_cast<T*>(value) = reader.in.signed_number<T>();
    }
  }
  std::string spell(Vocabulary&) const override {
    return std::is_floating_point_v<T> ? "float" : std::is_same_v<T, bool> ? "bool" : "int";
  }
};

template <class List>
class ListForm final : public Form {
  using Item = typename List::value_type;

  void write(Writer& writer, const void* value) const override {
    const List& list = *static_cast<const List*>(value);
    put_number(writer.out, list.size());
    for (const Item& item : list) form_of<Item>().write(writer, &item);
  }
  void read(Reader& reader, void* value) const override {
    List& list = *static_cast<List*>(value);
    const std::size_t length = reader.read_length();
    if constexpr (std::is_same_v<List, std::vector<Item>>) list = List(length);
    expect(length <= list.size(), "a list is too long");
    for (std::size_t index = 0; index < length; ++index) form_of<Item>().read(reader, &list[index]);
  }
  std::string spell(Vocabulary& vocabulary) const override { return "list " + form_of<Item>().spell(vocabulary); }
};

template <class T>
class OptionalForm final : public Form {
  void write(Writer& writer, const void* value) const override {
    const auto& part = *static_cast<const std::optional<T>*>(value);
    put_number(writer.out, part.has_value() ? 1 : 0);
    if (part) form_of<T>().write(writer, &*part);
  }
  void read(Reader& reader, void* value) const override {
    auto& part = *static_cast<std::optional<T>*>(value);
    part.reset();
    if (reader.in.number_below(2) == 1) form_of<T>().read(reader, &part.emplace());
  }
  std::string spell(Vocabulary& vocabulary) const override { return "optional " + form_of<T>().spell(vocabulary); }
};

template <class T, const Form& (*Inner)() = form_of<T>>
class SharedForm final : public Form {
  void write(Writer& writer, const void* value) const override {
    writer.write_shared(Inner(), static_cast<const std::shared_ptr<const T>*>(value)->get());
  }
  void read(Reader& reader, void* value) const override {
    const auto make = []() -> std::shared_ptr<void> { return std::make_shared<T>(); };
    *static_cast<std::shared_ptr<const T>*>(value) =
        std::static_pointer_cast<const T>(reader.read_shared(Inner(), make));
  }
  std::string spell(Vocabulary& vocabulary) const override { return "shared " + Inner().spell(vocabulary); }
};

template <class T>
inline constexpr T the_form{};

template <class T>
  requires std::is_arithmetic_v<T>
const Form& form_for(Tag<T>) {
  return the_form<NumberForm<T>>;
}
template <class T>
const Form& form_for(Tag<std::vector<T>>) {
  return the_form<ListForm<std::vector<T>>>;
}
template <class T, std::size_t Size>
const Form& form_for(Tag<std::array<T, Size>>) {
  return the_form<ListForm<std::array<T, Size>>>;
}
template <class T>
const Form& form_for(Tag<std::optional<T>>) {
  return the_form<OptionalForm<T>>;
}
template <class T>
const Form& form_for(Tag<std::shared_ptr<const T>>) {
  return the_form<SharedForm<T>>;
}

template <class Variant>
class UnionForm;

template <class... Alternatives>
class UnionForm<std::variant<Alternatives...>> final : public Term {
  using Variant = std::variant<Alternatives...>;

 public:
  explicit constexpr UnionForm(std::string_view name) : Term("union", name) {}

  void write(Writer& writer, const void* value) const override {
    const Variant& variant = *static_cast<const Variant*>(value);
    const void* const held[] = {std::get_if<Alternatives>(&variant)...};
    put_number(writer.out, variant.index());
    forms[variant.index()]().write(writer, held[variant.index()]);
  }
  void read(Reader& reader, void* value) const override {
    static constexpr void* (*makers[])(Variant&) = {make<Alternatives>...};
    const std::size_t place = reader.read_word(*this);
    forms[place]().read(reader, makers[place](*static_cast<Variant*>(value)));
  }
  std::vector<std::string> words(Vocabulary& vocabulary) const override {
    return {form_of<Alternatives>().spell(vocabulary)...};
  }

 private:
  template <class T>
  static void* make(Variant& variant) {
    return &variant.template emplace<T>();
  }
  static constexpr const Form& (*forms[])() = {form_of<Alternatives>...};
};

template <class T>
struct Enumerator {
  T value;
  std::string_view name;
};

[[noreturn]] void fail_enumerator(const Term& term);

template <class T>
class EnumForm final : public Term {
 public:
  constexpr EnumForm(std::string_view name, std::span<const Enumerator<T>> all) : Term("enum", name), all_(all) {}

  void write(Writer& writer, const void* value) const override {
    for (std::size_t place = 0; place < all_.size(); ++place) {
      if (all_[place].value == *static_cast<const T*>(value)) return put_number(writer.out, place);
    }
    fail_enumerator(*this);
  }
  void read(Reader& reader, void* value) const override {
    *static_cast<T*>(value) = all_[reader.read_word(*this)].value;
  }
  std::vector<std::string> words(Vocabulary&) const override {
    std::vector<std::string> names(all_.size());
    for (std::size_t place = 0; place < all_.size(); ++place) names[place] = all_[place].name;
    return names;
  }

 private:
  std::span<const Enumerator<T>> all_;
};

struct Member {
  std::string_view name;
  void* (*inside)(void* record) = nullptr;
  const Form& (*form)() = nullptr;
};

class RecordForm final : public Term {
 public:
  /// The last member only ends the list, which may be empty. A record may have an overload of `before_writing` and one
  /// of `after_reading`: see `hooks.h`.
  template <class T>
  constexpr RecordForm(Tag<T>, std::string_view name, std::span<const Member> members)
      : Term("record", name), members_(members.first(members.size() - 1)) {
    if constexpr (requires(const T& record, Writer& writer) { before_writing(Tag<T>(), record, writer); })
      before_ = [](const void* record, Writer& to) { before_writing(Tag<T>(), *static_cast<const T*>(record), to); };
    if constexpr (requires(T& record) { after_reading(Tag<T>(), record); })
      after_ = [](void* record) { after_reading(Tag<T>(), *static_cast<T*>(record)); };
  }

  void write(Writer& writer, const void* value) const override;
  void read(Reader& reader, void* value) const override;
  std::vector<std::string> words(Vocabulary& vocabulary) const override;

 private:
  std::span<const Member> members_;
  void (*before_)(const void* record, Writer& writer) = nullptr;
  void (*after_)(void* record) = nullptr;
};

/// For a struct that is no aggregate, and so has its members counted where it is described.
template <class T>
inline constexpr bool is_counted_elsewhere = false;

}  // namespace pgwisp::saved

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define PGWISP_EACH(macro, ...) __VA_OPT__(BOOST_PP_SEQ_FOR_EACH(macro, , BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__)))
#define PGWISP_EACH_OF(macro, ...) PGWISP_EACH(macro, __VA_ARGS__)
#define PGWISP_UNWRAP(...) __VA_ARGS__
#define PGWISP_BRACES(r, data, member) {},
#define PGWISP_BASE(r, data, Base) \
  {"base", [](void* record) -> void* { return static_cast<Base*>(static_cast<T*>(record)); }, form_of<Base>},
#define PGWISP_MEMBER(r, data, member)                                                                            \
  {BOOST_PP_STRINGIZE(member),                                                                                    \
                      [](void* record) -> void* { return static_cast<void*>(&static_cast<T*>(record)->member); }, \
                      form_of<decltype(T::member)>},
#define PGWISP_LEFT_OUT(r, data, member) static_assert(std::is_member_object_pointer_v<decltype(&T::member)>);
#define PGWISP_ENUMERATOR(r, data, enumerator) {T::enumerator, BOOST_PP_STRINGIZE(enumerator)},
#define PGWISP_CASE(r, data, enumerator) case T::enumerator:

/// Describes a struct: its name in files, its bases, the members that are not saved, and then those that are. It does
/// not compile unless it lists them all. The names of members are in files, and so can never change.
#define PGWISP_RECORD_WITH(name, Struct, bases, left_out, ...)                                                     \
  const Form& form_for(Tag<Struct>) {                                                                              \
    using T = Struct;                                                                                              \
    constexpr auto is_whole = []<class U>(Tag<U>) {                                                                \
      return std::is_aggregate_v<U> && !requires {                                                                 \
        U{PGWISP_EACH_OF(PGWISP_BRACES, PGWISP_UNWRAP bases) PGWISP_EACH_OF(PGWISP_BRACES, PGWISP_UNWRAP left_out) \
              PGWISP_EACH(PGWISP_BRACES, __VA_ARGS__){}};                                                          \
      };                                                                                                           \
    };                                                                                                             \
    static_assert(is_counted_elsewhere<T> || is_whole(Tag<T>()), #Struct " has a member that would not be saved"); \
    PGWISP_EACH_OF(PGWISP_LEFT_OUT, PGWISP_UNWRAP left_out)                                                        \
    static constexpr Member members[] = {PGWISP_EACH_OF(PGWISP_BASE, PGWISP_UNWRAP bases)                          \
                                             PGWISP_EACH(PGWISP_MEMBER, __VA_ARGS__){}};                           \
    static constexpr RecordForm form(Tag<T>(), name, members);                                                     \
    return form;                                                                                                   \
  }
#define PGWISP_RECORD(name, Struct, ...) PGWISP_RECORD_WITH(name, Struct, (), (), __VA_ARGS__)

/// The same for an enum and its enumerators. This layer is built with -Werror=switch.
#define PGWISP_ENUM(name, Enum, ...)                                                      \
  const Form& form_for(Tag<Enum>) {                                                       \
    using T = Enum;                                                                       \
    [[maybe_unused]] constexpr auto is_whole = [](T any) {                                \
      switch (any) { PGWISP_EACH(PGWISP_CASE, __VA_ARGS__) break; }                       \
    };                                                                                    \
    static constexpr Enumerator<T> all[] = {PGWISP_EACH(PGWISP_ENUMERATOR, __VA_ARGS__)}; \
    static constexpr EnumForm<T> form(name, all);                                         \
    return form;                                                                          \
  }

/// And for a variant, each of whose alternatives must be described.
#define PGWISP_UNION(name, Variant)                 \
  const Form& form_for(Tag<Variant>) {              \
    static constexpr UnionForm<Variant> form(name); \
    return form;                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)
