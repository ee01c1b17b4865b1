#include "saved/forms/hooks.h"

#include <algorithm>

#include "catalog/bound/json_forms.h"
#include "catalog/built_in/text_search_objects.h"
#include "saved/values/value_forms.h"
#include "sql/commands/definitions/types.h"
#include "types/containers/array.h"
#include "types/extension.h"
#include "types/registry.h"

namespace pgwisp::saved {
namespace {

const Builtin* code_of(Oid function, std::string_view name) {
  if (const registry::Function* entry = registry::find_function(function)) return entry->builtin;
  for (const Builtin* code : {&ddl::range_constructor, &ddl::multirange_constructor}) {
    if (code->name == name) return code;
  }
  return nullptr;
}

/// Its function's OID, or none if the registry lacks it; and its name, or nothing for null.
class BuiltinForm final : public Form {
  void write(Writer& writer, const void* value) const override {
    const Builtin* code = *static_cast<const Builtin* const*>(value);
    const std::string_view name = code != nullptr ? code->name : "";
    const auto namesakes = registry::functions_named(name);
    const auto entry = std::ranges::find(namesakes, code, &registry::Function::builtin);
    const Oid function = entry != namesakes.end() ? entry->oid : oid::none;
    if (code_of(function, name) != code) throw std::logic_error("a routine has code that could not be found again");
    writer.write_oid(function);
    put_bytes(writer.out, name);
  }
  void read(Reader& reader, void* value) const override {
    const Oid function = reader.read_oid();
    const std::string_view name = reader.read_text();
    const Builtin* code = code_of(function, name);
    expect((code == nullptr) == name.empty(), "a routine has no built-in code");
    *static_cast<const Builtin**>(value) = code;
  }
  std::string spell(Vocabulary&) const override { return "code"; }
};

/// By its name.
class TemplateForm final : public Form {
  void write(Writer& writer, const void* value) const override {
    put_bytes(writer.out, (*static_cast<const text_search::Template* const*>(value))->name);
  }
  void read(Reader& reader, void* value) const override {
    const std::string_view name = reader.read_text();
    for (const catalog::ObjectPtr& object : catalog::text_search_objects()) {
      const auto* model = object->as<catalog::TextTemplate>();
      if (model == nullptr || model->behaviour->name != name) continue;
      *static_cast<const text_search::Template**>(value) = model->behaviour;
      return;
    }
    damaged("a text search template is unknown");
  }
  std::string spell(Vocabulary&) const override { return "text"; }
};

class ExtensionNameForm final : public Form {
  void write(Writer& writer, const void* value) const override {
    put_bytes(writer.out, *static_cast<const std::string_view*>(value));
  }
  void read(Reader& reader, void* value) const override {
    const std::string_view name = reader.read_text();
    if (name.empty()) return;
    const auto found = std::ranges::find(registry::extensions(), name, &ExtensionDescriptor::name);
    expect(found != registry::extensions().end(), "an extension is unknown");
    *static_cast<std::string_view*>(value) = (*found)->name;
  }
  std::string spell(Vocabulary&) const override { return "text"; }
};

void require_nothing_left_out(bool is_empty) {
  if (!is_empty) throw std::logic_error("a definition has a member that is taken to be empty, and so is not saved");
}

template <class List, class Projection = std::identity>
bool has_no_null(const List& list, Projection projection = {}) {
  return std::ranges::all_of(list, [](const auto& pointer) { return pointer != nullptr; }, projection);
}

/// Whether it has as many operands as its node needs. Only the planner makes registers and subplans.
bool has_its_operands(const bound::Expr& expr) {
  using namespace bound;
  const std::size_t count = expr.args.size();
  if (expr.is<Register>() || expr.is<Subplan>()) return false;
  if (const auto* column = expr.as<Column>()) return column->levels_up >= 0 && column->source >= 0;
  if (const auto* cast = expr.as<Cast>()) return count == (cast->method == Cast::array_elements ? 2 : 1);
  if (const auto* logic = expr.as<Logic>()) return logic->kind == Logic::negation ? count == 1 : count > 0;
  if (const auto* cases = expr.as<Case>()) return count > 0 && count % 2 == (cases->has_subject ? 0 : 1);
  if (const auto* subquery = expr.as<Subquery>()) return subquery->query != nullptr;
  if (expr.is<Distinct>() || expr.is<NullIf>())
    return count == 1 && expr.args[0]->is<Call>() && expr.args[0]->args.size() == 2;
  if (expr.is<Collate>() || expr.is<Test>() || expr.is<FieldSelect>()) return count == 1;
  if (expr.is<ArrayCompare>() || expr.is<FieldStore>()) return count == 2;
  if (expr.is<RowCompare>()) return count > 0 && count % 2 == 0;
  if (const auto* subscript = expr.as<Subscript>()) {
    std::size_t needed = subscript->assigns ? 2 : 1;
    for (const Subscript::Bounds& bounds : subscript->dimensions)
      needed += int{bounds.has_lower} + int{bounds.has_upper};
    return count == needed && !subscript->dimensions.empty();
  }
  return count > 0 || !expr.is<Choice>();
}

bool is_whole(const bound::Source& source) {
  if (const auto* subquery = std::get_if<bound::SubquerySource>(&source.what)) return subquery->query != nullptr;
  const auto* functions = std::get_if<bound::FunctionSource>(&source.what);
  return functions == nullptr || std::ranges::all_of(functions->items, [](const bound::FunctionSource::Item& item) {
           return item.expr != nullptr && item.column_count >= 0;
         });
}

}  // namespace

const Form& form_for(Tag<const Builtin*>) { return the_form<BuiltinForm>; }
const Form& form_for(Tag<const text_search::Template*>) { return the_form<TemplateForm>; }
const Form& form_for(Tag<std::string_view>) { return the_form<ExtensionNameForm>; }

void before_writing(Tag<bound::Expr>, const bound::Expr& expr, Writer& writer) {
  if (const auto* constant = expr.as<bound::Constant>()) writer.note_type(constant->value, expr.type.oid);
  if (json_form_of(expr) != Intrinsic::none)
    writer.note_type(expr.args.front()->as<bound::Constant>()->value, oid::none);
}

void before_writing(Tag<catalog::Column>, const catalog::Column& column, Writer& writer) {
  writer.note_type(column.missing_value, column.type.oid);
}

void before_writing(Tag<catalog::ColumnStatistics>, const catalog::ColumnStatistics& statistics, Writer& writer) {
  for (const OwnedDatum* array :
       {&statistics.common_values, &statistics.common_shares, &statistics.histogram, &statistics.common_elements,
        &statistics.element_shares, &statistics.element_count_histogram, &statistics.range_length_histogram,
        &statistics.range_bounds_histogram}) {
    if (array->get().is_null()) continue;
    // Those of a dropped column may outlast its type.
    const bool has_type = writer.values().context().find_type(Array(array->get()).element_type().oid) != nullptr;
    writer.note_type(*array, has_type ? oid::anyarray : oid::none);
  }
}

void before_writing(Tag<catalog::Relation>, const catalog::Relation& relation, Writer& writer) {
  require_nothing_left_out(relation.virtual_table == nullptr);
  const catalog::PartitionBound* bound = relation.partition_bound.get();
  if (bound == nullptr) return;
  const catalog::Catalog& objects = writer.values().context().objects();
  const auto& keys = objects.find<catalog::Relation>(relation.partition_parent())->partitioning->keys;
  for (const OwnedDatum& value : bound->values) writer.note_type(value, keys.front().expr->type.oid);
  for (const catalog::RangeLimits* limits : {&bound->lower, &bound->upper}) {
    for (std::size_t key = 0; key < limits->size(); ++key)
      writer.note_type((*limits)[key].value, keys[key].expr->type.oid);
  }
}

void before_writing(Tag<bound::RelationSource>, const bound::RelationSource& source, Writer&) {
  require_nothing_left_out(source.expansion == nullptr && !source.is_barrier && source.security_levels.empty());
}

void before_writing(Tag<bound::Modification>, const bound::Modification& write, Writer&) {
  require_nothing_left_out(write.view_checks.empty() && write.policy_checks.empty() && write.views.empty());
}

void before_writing(Tag<Type>, const Type& type, Writer&) {
  require_nothing_left_out(type.sql_name.empty() && type.extension.empty() && type.io_prefix.empty());
}

void before_writing(Tag<catalog::OperatorClass>, const catalog::OperatorClass& made, Writer&) {
  require_nothing_left_out(made.family_name.empty() && made.search == nullptr);
}

void after_reading(Tag<bound::Expr>, const bound::Expr& expr) {
  expect(has_no_null(expr.args) && has_its_operands(expr), "an expression is malformed");
}

void after_reading(Tag<bound::Query>, const bound::Query& query) {
  const int target = query.modification ? query.modification->target : -1;
  expect(has_no_null(query.common_tables, &bound::CommonTable::query) &&
             has_no_null(query.targets, &bound::Target::expr) && std::ranges::all_of(query.sources, is_whole) &&
             (!query.modification || (target >= 0 && target < std::ssize(query.sources))),
         "a query is malformed");
}

void after_reading(Tag<catalog::Relation>, const catalog::Relation& relation) {
  const catalog::Partitioning* partitioning = relation.partitioning.get();
  expect(relation.column_count() <= catalog::max_columns && relation.index.keys.size() <= catalog::max_index_columns &&
             has_no_null(relation.index.keys, &catalog::IndexKey::expr) &&
             (!relation.is_partition || !relation.parents.empty()) &&
             (partitioning == nullptr ||
              (!partitioning->keys.empty() && has_no_null(partitioning->keys, &catalog::IndexKey::expr))),
         "a relation is malformed");
}

void after_reading(Tag<catalog::Routine>, const catalog::Routine& routine) {
  expect(has_no_null(routine.body) && routine.default_count >= 0 &&
             routine.default_count <= std::ssize(routine.input_types) &&
             (routine.kind == catalog::RoutineKind::aggregate) == (routine.aggregate != nullptr) &&
             (routine.builtin == nullptr || routine.builtin == code_of(oid::none, routine.builtin->name)),
         "a routine is malformed");
}

void after_reading(Tag<catalog::Amendment>, catalog::Amendment& amendment) {
  amendment.name = std::to_string(amendment.subject);
}

void after_reading(Tag<catalog::Cast>, catalog::Cast& cast) {
  cast.name = catalog::Cast::name_for(cast.source, cast.target);
}

void after_reading(Tag<catalog::DefaultPrivileges>, catalog::DefaultPrivileges& privileges) {
  privileges.name = catalog::DefaultPrivileges::name_for(privileges.owner, privileges.object_type);
}

void after_reading(Tag<catalog::UserMapping>, catalog::UserMapping& mapping) {
  mapping.name = catalog::UserMapping::name_for(mapping.user, mapping.server);
}

}  // namespace pgwisp::saved
