#include "sql/commands/extensibility/family_members.h"

#include <set>

#include "catalog/operator_classes.h"
#include "sql/commands/extensibility/definition_options.h"
#include "sql/commands/extensibility/operators.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/objects/removal.h"
#include "sql/deparse/names.h"
#include "types/index_method.h"

namespace pgwisp::ddl {
namespace {

using catalog::FamilyMember;
using catalog::OperatorClass;
using catalog::OperatorFamily;

/// What an index method asks of the members of its families.
struct MemberRules {
  Oid method;
  int most_strategies;
  int most_functions;
  /// Bit n is set if a class cannot do without function n.
  unsigned needed_functions;
  bool has_loose_operators;
  bool orders_by_operators;
};

constexpr MemberRules member_rules[] = {
    {oid::btree_method, 5, 5, 0b10, false, false},
    {oid::hash_method, 1, 3, 0b10, false, false},
    {oid::gist_method, INT16_MAX, 11, 0b11100110, true, true},
    {oid::gin_method, INT16_MAX, 7, 0b1100, true, false},
    {oid::spgist_method, INT16_MAX, 7, 0b111110, true, true},
    {oid::brin_method, INT16_MAX, 15, ~0U, false, false},
};

/// What a support function of a B-tree or hash family must look like.
struct SupportShape {
  Oid method;
  int number;
  std::string_view role;
  std::size_t arity;
  Oid result;
  /// The input whose type is its right one; the first is its left one. -1 if they say nothing.
  int right_input;
};

constexpr SupportShape support_shapes[] = {
    {oid::btree_method, 1, "btree comparison", 2, oid::int4, 1},
    {oid::btree_method, 2, "btree sort support", 1, oid::void_type, -1},
    {oid::btree_method, 3, "btree in_range", 5, oid::boolean, 2},
    {oid::btree_method, 4, "btree equal image", 1, oid::boolean, -1},
    {oid::btree_method, 5, "operator class options parsing", 1, oid::void_type, -1},
    {oid::hash_method, 1, "hash", 1, oid::int4, 0},
    {oid::hash_method, 2, "extended hash", 2, oid::int8, 0},
    {oid::hash_method, 3, "operator class options parsing", 1, oid::void_type, -1},
};

SqlError invalid_member(std::string_view why) { return {SqlState::invalid_object_definition, "{}", why}; }

std::string_view word_of_item(const ast::FamilyItem& item) {
  return item.form == ast::FamilyItem::operator_ ? "operator" : "function";
}

ObjectKind kind_of_item(const ast::FamilyItem& item) {
  return item.form == ast::FamilyItem::operator_ ? ObjectKind::family_operator : ObjectKind::family_function;
}

class MemberReader {
 public:
  MemberReader(Command& command, const OperatorFamily& family, const OperatorClass* made)
      : command_(command),
        family_(family),
        made_(made),
        rules_(std::ranges::find(member_rules, family.method, &MemberRules::method)) {
    if (rules_ == std::end(member_rules))
      throw not_supported(
          fmt::format("a user's operator class for access method {}", access_method_name(family.method)));
  }

  /// With only its number, and the types that were written beside that.
  FamilyMember place_of(const ast::FamilyItem& item) const {
    const int most = item.form == ast::FamilyItem::operator_ ? rules_->most_strategies : rules_->most_functions;
    if (item.number < 1 || item.number > most) {
      throw invalid_member(
          fmt::format("invalid {} number {}, must be between 1 and {}", word_of_item(item), item.number, most));
    }
    if (item.types.size() > 2) throw SqlError(SqlState::syntax_error, "one or two argument types must be specified");
    if (item.types.empty()) return {.family = family_.oid, .number = item.number};
    return {family_.oid, type_or_shell(command_, *item.types.front()), type_or_shell(command_, *item.types.back()),
            item.number};
  }

  FamilyMember member_of(const ast::FamilyItem& item) const {
    FamilyMember member = place_of(item);
    const bool is_operator = item.form == ast::FamilyItem::operator_;
    if (is_operator) read_operator(item, member);
    if (!is_operator) read_function(item, member);
    if (is_operator ? !rules_->has_loose_operators : (rules_->needed_functions >> member.number & 1) != 0)
      member.needed_by = class_needing(member);
    return member;
  }

  std::string describe_place(const ast::FamilyItem& item, const FamilyMember& member) const {
    return fmt::format("{} {}({},{})", word_of_item(item), member.number,
                       deparse::type_name(command_.catalog, member.left),
                       deparse::type_name(command_.catalog, member.right));
  }

 private:
  void read_operator(const ast::FamilyItem& item, FamilyMember& member) const {
    const bool has_operands = !item.target.arguments.value().empty();
    if (!has_operands && made_ == nullptr)
      throw SqlError(SqlState::syntax_error, "operator argument types must be specified in ALTER OPERATOR FAMILY");
    const catalog::Operator& found =
        has_operands ? *find_target(command_, item.target, LockMode::access_share).object->as<catalog::Operator>()
                     : exact_operator(command_, name_of(item.target.name), made_->type, made_->type);
    if (found.left == oid::none) throw invalid_member("index operators must be binary");
    if (!item.sort_family.name.empty()) {
      member.sort_family =
          find_target(command_, {ast::ObjectType::operator_family, item.sort_family, "btree"}, LockMode::access_share)
              .object->oid;
      if (!rules_->orders_by_operators) {
        throw invalid_member(fmt::format("access method \"{}\" does not support ordering operators",
                                         access_method_name(family_.method)));
      }
    } else if (found.is_shell() || command_.catalog.routine(found.function).result != oid::boolean) {
      throw invalid_member("index search operators must return boolean");
    }
    member.target = found.oid;
    member.left = found.left;
    member.right = found.right;
  }

  void read_function(const ast::FamilyItem& item, FamilyMember& member) const {
    if (item.target.arguments) {
      std::vector<Oid> inputs;
      for (const syntax::TypeName* type : *item.target.arguments) inputs.push_back(type_or_shell(command_, *type));
      member.target = exact_function(command_, name_of(item.target.name), inputs).oid;
    } else {
      member.target = find_target(command_, item.target, LockMode::access_share).object->oid;
    }
    const catalog::Routine& function = command_.catalog.routine(member.target);
    for (const SupportShape& shape : support_shapes) {
      if (shape.method != family_.method || shape.number != member.number) continue;
      if (function.input_types.size() != shape.arity || function.result != shape.result) {
        throw invalid_member(fmt::format("{} functions must have {} argument(s) and return {}", shape.role, shape.arity,
                                         deparse::type_name(command_.catalog, shape.result)));
      }
      if (member.left != oid::none || shape.right_input < 0) continue;
      member.left = function.input_types.front();
      member.right = function.input_types[shape.right_input];
    }
    if (member.left != oid::none) return;
    if (made_ == nullptr) throw invalid_member("associated data types must be specified for index support function");
    member.left = member.right = made_->type;
  }

  Oid class_needing(const FamilyMember& member) const {
    const bool goes_by_type = family_.method == oid::btree_method || family_.method == oid::hash_method;
    if (!goes_by_type) return made_ != nullptr ? made_->oid : oid::none;
    for (const OperatorClass* other : command_.catalog.objects().all<OperatorClass>()) {
      if (other->family == family_.oid && other->type == member.left && member.left == member.right) return other->oid;
    }
    return oid::none;
  }

  Command& command_;
  const OperatorFamily& family_;
  const OperatorClass* made_;
  const MemberRules* rules_;
};

template <class T>
void put_family_member(Command& command, const FamilyMember& member) {
  const auto object = command.make<T>(oid::none, member.place_name());
  static_cast<FamilyMember&>(*object) = member;
  command.catalog.put(object);
}

/// A built-in family has the comparisons of its own types.
bool is_built_in_member(const Command& command, const OperatorFamily& family, const FamilyMember& member) {
  const auto is_in_family = [&](Oid type) {
    const OperatorClass* usual =
        default_operator_class(command.catalog, family.method, command.catalog.base_type(type));
    return usual != nullptr && usual->is_system() && usual->family == family.oid && usual->type == type;
  };
  return family.is_system() && is_in_family(member.left) && is_in_family(member.right);
}

}  // namespace

void add_family_members(Command& command, const OperatorFamily& family, const OperatorClass* made,
                        syntax::List<ast::FamilyItem> items) {
  const MemberReader reader(command, family, made);
  std::set<std::string> seen;
  for (const ast::FamilyItem& item : items) {
    if (item.form == ast::FamilyItem::storage && made != nullptr) continue;
    if (item.form == ast::FamilyItem::storage)
      throw SqlError(SqlState::syntax_error, "STORAGE cannot be specified in ALTER OPERATOR FAMILY");
    const FamilyMember member = reader.member_of(item);
    const std::string place = reader.describe_place(item, member);
    if (!seen.insert(place).second) throw invalid_member(place + " appears more than once");
    command.catalog.reserve_name(kind_of_item(item), oid::none, member.place_name());
    if (command.catalog.find(kind_of_item(item), oid::none, member.place_name()) != nullptr ||
        is_built_in_member(command, family, member)) {
      throw SqlError(made != nullptr ? SqlState::unique_violation : SqlState::duplicate_object,
                     "{} already exists in operator family \"{}\"", place, family.name);
    }
    if (item.form == ast::FamilyItem::operator_) put_family_member<catalog::FamilyOperator>(command, member);
    if (item.form == ast::FamilyItem::function) put_family_member<catalog::FamilyFunction>(command, member);
  }
}

void drop_family_members(Command& command, const OperatorFamily& family, syntax::List<ast::FamilyItem> items) {
  const MemberReader reader(command, family, nullptr);
  for (const ast::FamilyItem& item : items) {
    const FamilyMember place = reader.place_of(item);
    const Object* found = command.catalog.find(kind_of_item(item), oid::none, place.place_name());
    if (found == nullptr) {
      const bool is_built_in = is_built_in_member(command, family, place);
      throw SqlError(is_built_in ? SqlState::dependent_objects_still_exist : SqlState::undefined_object,
                     "{} {} operator family \"{}\"", reader.describe_place(item, place),
                     is_built_in ? "is required by the built-in" : "does not exist in", family.name);
    }
    remove(command, {address_of(*found)}, Dependents::refuse);
  }
}

}  // namespace pgwisp::ddl
