#include "base/ascii.h"
#include "sql/commands/events/event_log.h"
#include "sql/commands/events/firing.h"
#include "sql/commands/kinds/kind_commands.h"

namespace pgwisp::ddl {
namespace {

/// Works out the commands that PostgreSQL would have run for a statement that has ended.
class StepFinder {
 public:
  StepFinder(const syntax::DdlStatement& statement, Command& command, EventLog::Running ran)
      : statement_(statement), command_(command), ran_(std::move(ran)) {
    for (const Oid oid : ran_.made) {
      if (const Object* object = command.catalog.objects().find(oid)) made_.push_back(object);
    }
  }

  std::vector<EventLog::Step> find() && {
    if (!statement_.tag.starts_with("DROP ")) std::visit([&](const auto& body) { add_steps(body); }, statement_.body);
    return std::move(steps_);
  }

 private:
  void add(std::string_view tag, const std::optional<catalog::Address>& address) {
    if (address) steps_.push_back({std::string(tag), address});
  }

  void add_made(std::string_view tag, RelationKind kind, Oid table = oid::none) {
    for (const Object* object : made_) {
      const auto* relation = object->as<Relation>();
      if (relation != nullptr && (relation->kind == kind || (kind == RelationKind::index && relation->is_index())) &&
          relation->index.table == table)
        add(tag, address_of(*object));
    }
  }

  std::optional<catalog::Address> subject() const {
    if (ran_.subject) return ran_.subject;
    if (!statement_.tag.starts_with("CREATE ") && statement_.tag != "SELECT INTO") return ran_.first_found;
    return made_.empty() ? std::nullopt : std::optional(address_of(*made_.front()));
  }

  /// The part of a table that a statement such as CREATE TRIGGER names.
  std::optional<catalog::Address> part_of(const syntax::QualifiedName& table, std::string_view name) const {
    const Relation* holder = command_.catalog.find_relation(name_of(table));
    if (holder == nullptr) return std::nullopt;
    for (const catalog::Part& part : catalog::parts_of(*holder)) {
      const std::string_view noun = catalog::kind_of(catalog::kind_of_class(part.address.object_class).value()).noun;
      if (part.name == name && statement_.tag.ends_with(ascii::to_upper(noun))) return part.address;
    }
    return std::nullopt;
  }

  template <class Body>
  void add_steps(const Body& body) {
    if constexpr (requires { part_of(body.table, body.name); }) {
      if (const auto part = part_of(body.table, body.name)) return add(statement_.tag, part);
    }
    add(statement_.tag, subject());
  }

  void add_steps(const ast::CreateView&) {
    // A view that is replaced is altered first.
    add(statement_.tag, ran_.subject);
    add(statement_.tag, subject());
  }

  void add_steps(const ast::CreateComposite&) {
    add(statement_.tag, catalog::Address{catalog::ObjectClass::type, made_.front()->as<Relation>()->row_type});
  }

  void add_steps(const ast::CreateTable& body) {
    if (made_.empty()) return;
    const Relation& table = *made_.front()->as<Relation>();
    add_made("CREATE SEQUENCE", RelationKind::sequence);
    add(statement_.tag, address_of(table));
    if (copies_expressions(body, table)) add("ALTER TABLE", address_of(table));
    if (!table.is_partition) add_made("CREATE INDEX", RelationKind::index, table.oid);
    const auto is_own_foreign_key = [](const Constraint& key) {
      return key.kind == ConstraintKind::foreign_key && key.parent == oid::none;
    };
    if (std::ranges::any_of(table.constraints, is_own_foreign_key)) add("ALTER TABLE", address_of(table));
    add_made("ALTER SEQUENCE", RelationKind::sequence);
  }

  static bool copies_expressions(const ast::CreateTable& body, const Relation& table) {
    const bool has_default = std::ranges::count(table.columns, oid::none, &Column::default_oid) != table.column_count();
    const bool has_check = std::ranges::count(table.constraints, ConstraintKind::check, &Constraint::kind) != 0;
    return std::ranges::any_of(body.elements, [&](const ast::CreateTable::Element& element) {
      const auto* like = std::get_if<ast::Like>(&element);
      return like != nullptr &&
             ((has_default && (like->including & (ast::Like::defaults | ast::Like::generated)) != 0) ||
              (has_check && (like->including & ast::Like::constraints) != 0));
    });
  }

  void add_steps(const ast::AlterRelation& body) {
    if (!ran_.first_found) return;
    add_made("CREATE SEQUENCE", RelationKind::sequence);
    const Relation& table = command_.catalog.relation(ran_.first_found->oid);
    for (const ast::AlterAction& action : body.actions) {
      const bool reaches_sequence =
          action.form == ast::AlterAction::set_type || action.form == ast::AlterAction::set_identity;
      const int number = reaches_sequence ? table.find_column(action.name) : 0;
      if (number != 0 && table.column(number).identity_sequence != oid::none)
        add("ALTER SEQUENCE", catalog::Address{catalog::ObjectClass::relation, table.column(number).identity_sequence});
    }
    add(statement_.tag, ran_.first_found);
    add_made("ALTER SEQUENCE", RelationKind::sequence);
  }

  void add_steps(const ast::CreateOperatorClass&) {
    if (made_.front()->object_kind == ObjectKind::operator_family)
      add("CREATE OPERATOR FAMILY", address_of(*made_.front()));
    add(statement_.tag, subject());
  }

  void add_steps(const ast::Reindex&) { add_all_made(); }
  void add_steps(const ast::CreatePublication&) { add_all_made(); }

  void add_steps(const ast::AlterPublication& body) {
    if (body.options.empty()) return add_all_made();
    add(statement_.tag, ran_.first_found);
  }

  /// A publication comes after its members.
  void add_all_made() {
    std::ranges::stable_partition(made_,
                                  [](const Object* made) { return made->object_kind != ObjectKind::publication; });
    for (const Object* object : made_) add(statement_.tag, address_of(*object));
  }

  void add_steps(const ast::Grant& body) {
    const std::string_view prefix = body.type == ast::ObjectType::foreign_server ? "FOREIGN " : "";
    steps_.push_back({std::string(statement_.tag), std::nullopt, fmt::format("{}{}", prefix, keyword_of(body.type))});
  }

  void add_steps(const ast::AlterDefaultPrivileges& body) {
    steps_.push_back({std::string(statement_.tag), std::nullopt, fmt::format("{}S", keyword_of(body.grant.type))});
  }

  const syntax::DdlStatement& statement_;
  Command& command_;
  EventLog::Running ran_;
  std::vector<const Object*> made_;
  std::vector<EventLog::Step> steps_;
};

}  // namespace

void run_logged(const syntax::DdlStatement& statement, Command& command, const std::function<void()>& work) {
  EventLog& log = *command.events;
  EventLog::Running outer = std::exchange(log.running, {});
  // The steps of its elements come after its own.
  const auto place = std::ssize(log.steps);
  work();
  const auto steps = StepFinder(statement, command, std::exchange(log.running, std::move(outer))).find();
  log.steps.insert(log.steps.begin() + place, steps.begin(), steps.end());
}

}  // namespace pgwisp::ddl
