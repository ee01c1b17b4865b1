#include <cmath>
#include <set>

#include "sql/commands/definitions/changes.h"
#include "sql/commands/definitions/types.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/statements.h"
#include "types/containers/enumeration.h"
#include "types/registry.h"

namespace pgwisp::ddl {
namespace {

using Label = UserType::Label;
using Labels = std::vector<Label>;

void require_valid_label(std::string_view label) {
  if (label.size() > catalog::max_name_length)
    throw SqlError(SqlState::invalid_name, "invalid enum label \"{}\"", label)
        .detail("A label has at most {} bytes.", catalog::max_name_length);
}

Labels::iterator existing_label(Labels& labels, std::string_view name) {
  const auto found = std::ranges::find(labels, name, &Label::name);
  if (found == labels.end())
    throw SqlError(SqlState::invalid_parameter_value, "\"{}\" is not an existing enum label", name);
  return found;
}

/// How many labels, from `first` on, were each added right after the next one.
template <class Iterator>
int run_length(Iterator first, const Iterator& end) {
  int length = 1;
  for (; std::next(first) != end && std::next(first)->oid < first->oid; ++first) ++length;
  return length;
}

/// Stored values carry their label's sort order, so the other labels are never renumbered to make room. Labels that
/// come one after another into the same gap take ever smaller shares of it, which leaves room for thousands.
float sort_order_between(const Labels& labels, Labels::const_iterator next) {
  const auto previous = std::prev(next);
  const bool grows_upward = previous->oid > next->oid;
  const int run =
      grows_upward ? run_length(std::make_reverse_iterator(next), labels.crend()) : run_length(next, labels.cend());
  const float from = grows_upward ? previous->sort_order : next->sort_order;
  const float to = grows_upward ? next->sort_order : previous->sort_order;
  float order = from + (to - from) / static_cast<float>(run + 1);
  if (order == from || order == to) order = std::nextafter(from, to);
  if (order == to) throw not_supported("adding so many enum labels between the same two");
  return order;
}

float listed_order_between(Labels& labels, Labels::const_iterator next) {
  const auto middle = [&] { return (std::prev(next)->listed_order + next->listed_order) / 2; };
  if (middle() == std::prev(next)->listed_order || middle() == next->listed_order) {
    for (int number = 0; Label & label : labels) label.listed_order = static_cast<float>(++number);
  }
  return middle();
}

void add_label(Command& command, Labels& labels, Labels::const_iterator next, std::string_view name) {
  Label label{std::string(name), command.catalog.new_oid(), 1, 1};
  if (next != labels.begin() && next != labels.end()) {
    label.sort_order = sort_order_between(labels, next);
    label.listed_order = listed_order_between(labels, next);
  } else if (!labels.empty()) {
    const Label& outermost = next == labels.end() ? labels.back() : labels.front();
    const float step = next == labels.end() ? 1 : -1;
    label.sort_order = outermost.sort_order + step;
    label.listed_order = outermost.listed_order + step;
  }
  labels.insert(next, std::move(label));
}

/// Were the addition of a label rolled back, a value that had been stored meanwhile would be left without one.
Datum input_committed_label(std::string_view text, const Io& io) {
  const Datum value = registry::ops_of(oid::anyenum).input(text, io);
  const Oid label = enum_label_oid(value);
  // The labels that a type was created with got their OIDs before its array type did.
  const catalog::Transaction& catalog = static_cast<StatementContext&>(io.context).catalog();
  if (label < io.type.array || !catalog.is_uncommitted(label)) return value;
  if (changes::new_enums_take_new_labels.apply() && catalog.is_uncommitted(io.type.oid)) return value;
  throw SqlError(SqlState::unsafe_new_enum_value_usage, "unsafe use of new value \"{}\" of enum type {}", text,
                 io.context.type_name(io.type.oid, -1))
      .hint("New enum values must be committed before they can be used.");
}

}  // namespace

const TypeOps& user_enum_ops() {
  static const TypeOps ops = [] {
    TypeOps checked = registry::ops_of(oid::anyenum);
    checked.input = input_committed_label;
    return checked;
  }();
  return ops;
}

void run(const ast::CreateEnum& statement, Command& command) {
  const std::shared_ptr<UserType> type = make_type(command, statement.name);
  type->type = {
      .kind = TypeKind::enumeration, .category = TypeCategory::enumeration, .length = 4, .ops = &user_enum_ops()};
  std::set<std::string_view> seen;
  for (const std::string_view label : statement.labels) {
    require_valid_label(label);
    if (!seen.insert(label).second)
      throw SqlError(SqlState::unique_violation, "enum label \"{}\" is given more than once", label);
    add_label(command, type->labels, type->labels.end(), label);
  }
  command.catalog.put(type);
}

void run(const ast::AlterEnum& statement, Command& command) {
  const UserType& found = owned_type(command, statement.name);
  if (found.type.kind != TypeKind::enumeration)
    throw SqlError(SqlState::wrong_object_type, "{} is not an enum", found.name);
  require_valid_label(statement.label);
  command.change<UserType>(found.oid, [&](UserType& type) {
    Labels& labels = type.labels;
    const auto renamed = statement.renamed_from ? existing_label(labels, *statement.renamed_from) : labels.end();
    if (std::ranges::count(labels, statement.label, &Label::name) != 0) {
      command.skip_or_raise(statement.if_not_exists,
                            {SqlState::duplicate_object, "enum label \"{}\" already exists", statement.label});
    } else if (statement.renamed_from) {
      renamed->name = statement.label;
    } else {
      const auto next =
          statement.neighbour ? existing_label(labels, *statement.neighbour) + (statement.after ? 1 : 0) : labels.end();
      add_label(command, labels, next, statement.label);
    }
  });
}

}  // namespace pgwisp::ddl
